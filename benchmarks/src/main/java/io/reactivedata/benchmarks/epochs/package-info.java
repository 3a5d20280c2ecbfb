/** Checks that a stream's memory stays flat. */
@NullMarked
package io.reactivedata.benchmarks.epochs;

import org.jspecify.annotations.NullMarked;
