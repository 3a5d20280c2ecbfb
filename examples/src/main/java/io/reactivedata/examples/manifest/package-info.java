/** A custom sink whose commit needs the results of all its parts. */
@NullMarked
package io.reactivedata.examples.manifest;

import org.jspecify.annotations.NullMarked;
