/** What every engine is asked to do, and the contract by which it answers. */
@NullMarked
package io.reactivedata.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
