package io.reactivedata.examples.ingest;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.count;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one column holds. Only types with an order have a least and a greatest value, and only numbers a mean. */
record ColumnProfile(
        String name,
        String type,
        long present,
        long nulls,
        Optional<String> min,
        Optional<String> max,
        Optional<Double> mean) {

    /** Returns what must be computed over the rows, which the engine does on all cores and in constant memory. */
    static List<Expr> aggregates(Schema schema) {
        List<Expr> aggregates = new ArrayList<>(List.of(count().as("rows")));
        for (SchemaField column : schema.fields()) {
            String name = column.name();
            aggregates.add(count(name).as("present " + name));
            if (hasOrder(column.type())) {
                aggregates.add(Expressions.min(name).as("min " + name));
                aggregates.add(Expressions.max(name).as("max " + name));
            }
            if (column.type().isNumeric()) {
                aggregates.add(avg(name).as("mean " + name));
            }
        }
        return aggregates;
    }

    /** Turns the one row of {@link #aggregates} into a profile for each column. */
    static List<ColumnProfile> all(Schema schema, Row totals) {
        return schema.fields().stream().map(column -> of(column, totals)).toList();
    }

    private static ColumnProfile of(SchemaField column, Row totals) {
        String name = column.name();
        long present = totals.getLong("present " + name);
        return new ColumnProfile(
                name,
                column.type().toString(),
                present,
                totals.getLong("rows") - present,
                text(totals, "min " + name),
                text(totals, "max " + name),
                text(totals, "mean " + name).map(Double::valueOf));
    }

    private static Optional<String> text(Row totals, String name) {
        return totals.schema().contains(name) && !totals.isNull(name)
                ? Optional.of(totals.getText(totals.schema().positionOf(name)))
                : Optional.empty();
    }

    private static boolean hasOrder(DataType type) {
        return !type.isNested() && type.kind() != DataKind.NULL && type.kind() != DataKind.BINARY;
    }
}
