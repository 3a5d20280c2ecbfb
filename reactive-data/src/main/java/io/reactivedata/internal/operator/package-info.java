/** The operators: transformations of a flux of blocks that need no exchange and can each be tested alone. */
@NullMarked
package io.reactivedata.internal.operator;

import org.jspecify.annotations.NullMarked;
