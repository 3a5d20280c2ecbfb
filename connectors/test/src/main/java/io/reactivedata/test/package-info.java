/** The contract of sources and sinks, as JUnit tests that a connector extends. */
@NullMarked
package io.reactivedata.test;

import org.jspecify.annotations.NullMarked;
