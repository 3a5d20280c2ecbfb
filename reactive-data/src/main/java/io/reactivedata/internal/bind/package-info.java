/** Turns rows of blocks into Java records, and back. */
@NullMarked
package io.reactivedata.internal.bind;

import org.jspecify.annotations.NullMarked;
