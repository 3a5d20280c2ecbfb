/** Expressions over columns: plain data that is bound to a schema once, and evaluated a column at a time. */
@NullMarked
package io.reactivedata.expr;

import org.jspecify.annotations.NullMarked;
