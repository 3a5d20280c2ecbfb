package io.reactivedata.r2dbc;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A statement or a part of one, with the values of its markers {@code $1}, {@code $2} and so on. */
record Sql(String text, List<Object> parameters) implements Serializable {
    static Sql of(String text, Object... parameters) {
        return new Sql(text, List.of(parameters));
    }

    Sql within(String before, String after) {
        return new Sql(before + text + after, parameters);
    }

    /** Adds text that ends in the marker of one more value. */
    Sql then(String more, Object value) {
        List<Object> all = new ArrayList<>(parameters);
        all.add(value);
        return new Sql(text + more + "$" + all.size(), all);
    }
}
