package io.reactivedata.expr.internal;

import io.reactivedata.block.DataType;

/** Lists the values, in their order. */
public final class Collect extends Listing {
    Collect(DataType element) {
        super(element);
    }
}
