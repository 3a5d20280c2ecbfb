/** The kernels of aggregates. Not for users. */
@NullMarked
package io.reactivedata.expr.internal;

import org.jspecify.annotations.NullMarked;
