/** Tables and queries of PostgreSQL and H2, through R2DBC. Start at {@link io.reactivedata.r2dbc.Database}. */
@NullMarked
package io.reactivedata.r2dbc;

import org.jspecify.annotations.NullMarked;
