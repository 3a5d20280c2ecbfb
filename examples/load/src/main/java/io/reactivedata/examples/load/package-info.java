/** Loads CSV into PostgreSQL. */
@NullMarked
package io.reactivedata.examples.load;

import org.jspecify.annotations.NullMarked;
