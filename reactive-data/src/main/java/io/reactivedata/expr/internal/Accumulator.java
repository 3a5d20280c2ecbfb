package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;

/**
 * Folds values into a state, and states into one. A state is one row of a column, so that it can travel and spill in a
 * block. The state of no values changes no other.
 */
interface Accumulator {
    DataType stateType();

    /** Returns the state of the values that are not null. */
    Column accumulate(Column values);

    /** Returns the state of all the values behind some states. */
    Column combine(Column states);

    /** Returns a state for each group. */
    Column accumulate(Column values, Groups groups);

    /** Returns a state for each group of states. */
    Column combine(Column states, Groups groups);
}
