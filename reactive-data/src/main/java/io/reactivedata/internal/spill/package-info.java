/** Blocks that wait on disk. */
@NullMarked
package io.reactivedata.internal.spill;

import org.jspecify.annotations.NullMarked;
