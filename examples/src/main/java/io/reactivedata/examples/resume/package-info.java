/** A slow job that survives being killed. */
@NullMarked
package io.reactivedata.examples.resume;

import org.jspecify.annotations.NullMarked;
