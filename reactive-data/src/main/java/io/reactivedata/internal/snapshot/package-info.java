/** Rows that are kept from one run to the next, and computed again from their plan if they are lost. */
@NullMarked
package io.reactivedata.internal.snapshot;

import org.jspecify.annotations.NullMarked;
