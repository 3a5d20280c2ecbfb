/** JMH kernels that set this library's own code beside the usual way to do the same. */
@NullMarked
package io.reactivedata.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
