/** The jobs, written for each engine as its users would write them. */
@NullMarked
package io.reactivedata.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
