/** A PostgreSQL server that starts from Maven's artifacts alone. */
@NullMarked
package io.reactivedata.test.postgres;

import org.jspecify.annotations.NullMarked;
