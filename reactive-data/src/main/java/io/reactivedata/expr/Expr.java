package io.reactivedata.expr;

import java.io.Serializable;

/** An expression over the columns of a row. */
public interface Expr extends Serializable {}
