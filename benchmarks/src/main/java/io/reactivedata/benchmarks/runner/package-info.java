/** Makes the data, races the engines in JVMs of their own, and reports. */
@NullMarked
package io.reactivedata.benchmarks.runner;

import org.jspecify.annotations.NullMarked;
