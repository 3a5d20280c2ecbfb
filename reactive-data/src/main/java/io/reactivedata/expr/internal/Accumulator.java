package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;

/**
 * Folds values into a state, and states into one, in their order. A state is one row of a column, so that it can travel
 * and spill in a block. The state of no values changes no other.
 */
public interface Accumulator {
    DataType stateType();

    /** Returns for each group the state of its values that are not null. */
    Column accumulate(Column values, Groups groups);

    /** Returns for each group the state of all the values behind its states. */
    Column combine(Column states, Groups groups);

    /** Accumulates one group, which may be empty. */
    default Column accumulate(Column values) {
        return accumulate(values, Groups.one(values.size()));
    }

    default Column combine(Column states) {
        return combine(states, Groups.one(states.size()));
    }

    default DataType resultType() {
        return stateType();
    }

    default Column finish(Column states) {
        return states;
    }
}
