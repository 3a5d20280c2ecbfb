/** A WebFlux service in a small heap, and the clients that load it. */
@NullMarked
package io.reactivedata.benchmarks.load;

import org.jspecify.annotations.NullMarked;
