/** The jobs on Spark. */
@NullMarked
package io.reactivedata.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
