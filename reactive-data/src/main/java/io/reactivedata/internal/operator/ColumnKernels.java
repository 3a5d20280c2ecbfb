package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.RowFault;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.BoundExpr;
import io.reactivedata.expr.Conversions;
import io.reactivedata.expr.Expr;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.RowOps;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The kernels that work a column at a time. */
public final class ColumnKernels {
    private ColumnKernels() {}

    static Kernel select(ColumnOps.Select select, Schema input, Guard guard) {
        Schema output = select.schema(input);
        List<BoundExpr> exprs = select.outputs().stream()
                .map(column -> column.expr().bind(input))
                .toList();
        return guard.isolating(
                output,
                block -> block.withColumns(
                        output, exprs.stream().map(expr -> expr.evaluate(block)).toList()));
    }

    static Kernel filter(RowOps.Filter filter, Schema input, Guard guard) {
        Schema output = filter.schema(input);
        BoundExpr condition = filter.condition().bindCondition(input);
        return guard.isolating(output, block -> condition.filter(block, project(block, output)));
    }

    static Kernel require(Expr condition, Schema input, Guard guard) {
        BoundExpr bound = condition.bindCondition(input);
        Schema shown = input.select(
                input.names().stream().filter(condition.columns()::contains).toList());
        return guard.isolating(input, block -> {
            int[] met = bound.matchingRows(block);
            if (met.length == block.rowCount()) {
                return block;
            }
            int unmet = (int) IntStream.range(0, met.length)
                    .takeWhile(row -> met[row] == row)
                    .count();
            throw new ValueException("A row does not meet " + condition + ": it has "
                    + project(block, shown).row(unmet));
        });
    }

    /** Returns some of a block's columns, by name. */
    public static Block project(Block block, Schema columns) {
        Column[] picked = new Column[columns.size()];
        Arrays.setAll(picked, i -> block.column(columns.names().get(i)));
        return block.withColumns(columns, List.of(picked));
    }

    static Kernel convert(ColumnOps.Convert convert, Schema input, Guard guard) {
        Schema output = convert.schema(input);
        Kernel converting = block -> block.withColumns(
                output,
                convert.matches().stream().map(match -> converted(match, block)).toList());
        Class<?> type = convert.type();
        if (type == null || !guard.setsRowsAside()) {
            return guard.isolating(output, converting);
        }
        // Only making the records shows whether their components and constructor accept a row, and later is too late.
        RowReader<?> reader = Binding.of(type).reader(output);
        return guard.isolating(output, block -> {
            Block converted = converting.process(block);
            IntFunction<?> records = reader.open(converted);
            for (int row = 0; row < converted.rowCount(); row++) {
                Object unused = records.apply(row);
            }
            return converted;
        });
    }

    private static Column converted(Binding.Match match, Block block) {
        Column column = block.column(match.column());
        DataType from = block.schema().field(match.column()).type();
        checkNulls(match.field(), column);
        try {
            return from.sameShape(match.conversion()) ? column : Conversions.convert(column, from, match.conversion());
        } catch (ValueException e) {
            String message = e.getMessage() + ", in column '" + match.column() + "'";
            throw new ValueException(message, RowFault.inColumn(match.column(), message), e);
        }
    }

    static void checkNulls(SchemaField field, Column column) {
        if (!field.nullable() && column.validity().nullCount(column.size()) > 0) {
            throw new ValueException(
                    "Cannot put null in column '" + field.name()
                            + "', which takes none: filter such rows out, or declare a type that takes null",
                    RowFault.inColumn(field.name(), "column '" + field.name() + "' has no value"),
                    null);
        }
    }

    /** Keeps the rows that pass a test of their positions. */
    public static Block where(Block block, IntPredicate kept) {
        int[] rows = new int[block.rowCount()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            // Without a branch, which chance would defeat.
            rows[count] = row;
            count += kept.test(row) ? 1 : 0;
        }
        return count == rows.length ? block : block.take(rows, count);
    }
}
