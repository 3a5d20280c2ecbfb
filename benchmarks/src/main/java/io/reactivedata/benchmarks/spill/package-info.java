/** Jobs on inputs that are many times the size of the heap, with every row of their answers checked. */
@NullMarked
package io.reactivedata.benchmarks.spill;

import org.jspecify.annotations.NullMarked;
