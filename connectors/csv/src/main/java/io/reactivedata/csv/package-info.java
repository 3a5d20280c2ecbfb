/** Reads and writes CSV. Start with {@link io.reactivedata.csv.Csv}. */
@NullMarked
package io.reactivedata.csv;

import org.jspecify.annotations.NullMarked;
