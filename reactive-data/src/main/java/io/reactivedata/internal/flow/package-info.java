/** Threads, memory and backpressure: the machinery of a run, which knows nothing of plans or blocks. */
@NullMarked
package io.reactivedata.internal.flow;

import org.jspecify.annotations.NullMarked;
