package io.reactivedata.internal.plan;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expr;
import java.util.List;
import java.util.stream.Stream;

/** Aggregates by windows of event time and keys. It needs all columns, so that a late row is set aside whole. */
public record WindowGroup(WindowSpec windows, List<String> keys, List<Expr> aggregates) implements Op {
    private static final String START = "window_start";
    private static final String END = "window_end";

    /** Returns the input's columns, and after them the start and the end of each row's window. */
    public Schema withWindows(Schema input) {
        windows.ticks(windows.size(), input);
        windows.ticks(windows.lateness(), input);
        if (input.contains(START) || input.contains(END)) {
            throw new SchemaException(
                    "Cannot add the columns " + START + " and " + END + ": rename those that are there");
        }
        DataType time = input.field(windows.column()).type();
        return input.and(START, time).and(END, time);
    }

    /** Returns the grouping of rows that have their windows, whose first two keys are the start and the end. */
    public KeyedOps.Group group() {
        return new KeyedOps.Group(
                Stream.concat(Stream.of(START, END), keys.stream()).toList(), aggregates);
    }

    @Override
    public Schema schema(Schema input) {
        return group().schema(withWindows(input));
    }

    @Override
    public boolean isNarrow() {
        return false;
    }

    @Override
    public boolean worksInEpochs() {
        return true;
    }

    @Override
    public boolean keepsState() {
        return true;
    }

    @Override
    public String toString() {
        return ColumnOps.call(
                        "groupBy",
                        Stream.concat(Stream.of(windows.toString()), keys.stream())
                                .toList()) + "." + ColumnOps.call("aggregate", aggregates);
    }
}
