/** The speed of loading PostgreSQL. */
@NullMarked
package io.reactivedata.benchmarks.postgres;

import org.jspecify.annotations.NullMarked;
