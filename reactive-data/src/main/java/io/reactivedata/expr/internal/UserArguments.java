package io.reactivedata.expr.internal;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.expr.BoundExpr;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.UserAggregate;
import io.reactivedata.internal.bind.Binding;
import java.util.List;

/** The arguments of a user's aggregate, converted to the columns of its value type. */
final class UserArguments {
    private final Schema schema;
    private final List<BoundExpr> converted;

    UserArguments(UserAggregate aggregate, Schema input) {
        List<Expr> arguments = aggregate.arguments();
        Schema given = Schema.of(
                arguments.stream().map(argument -> argument.bind(input).field()).toList());
        Class<?> type = aggregate.aggregator().valueType();
        List<Binding.Match> matches = Binding.of(type).match(given);
        if (matches.size() != arguments.size()) {
            throw new SchemaException("Cannot compute " + aggregate + ": " + type.getSimpleName() + " takes "
                    + Plural.of(matches.size(), "argument") + ", not " + arguments.size());
        }
        schema = Schema.of(matches.stream().map(Binding.Match::field).toList());
        converted = matches.stream()
                .map(match -> arguments
                        .get(given.positionOf(match.column()))
                        .cast(match.conversion())
                        .bind(input))
                .toList();
    }

    Schema schema() {
        return schema;
    }

    /** Returns the arguments as a struct, which is null where any of them is. */
    Column evaluate(Block block) {
        List<Column> columns =
                converted.stream().map(argument -> argument.evaluate(block)).toList();
        Validity present = Validity.ALL;
        for (Column column : columns) {
            present = present.and(column.validity(), block.rowCount());
        }
        return new StructColumn(columns, block.rowCount(), present);
    }
}
