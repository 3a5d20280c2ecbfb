/** What only the service loader calls. */
@NullMarked
package io.reactivedata.csv.internal;

import org.jspecify.annotations.NullMarked;
