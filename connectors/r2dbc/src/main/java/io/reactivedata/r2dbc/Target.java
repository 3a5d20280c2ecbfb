package io.reactivedata.r2dbc;

import static java.util.stream.Collectors.joining;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.RowFault;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.error.WriteException;
import io.reactivedata.expr.Conversions;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * The table that rows go to.
 *
 * @param columns its column for each of the rows', with the type that the values are sent as
 * @param keys its names for the keys of an upsert, or none
 */
record Target(TableName table, List<SqlColumn> columns, List<String> keys, boolean exists) {
    /** Finds the table, or plans it if it is missing and may be created. */
    static Mono<Target> find(Session session, WriteOptions options, Schema rows) {
        return session.dialect()
                .columns(session, options.table)
                .map(found -> of(options, rows, found, true))
                .switchIfEmpty(
                        Mono.fromSupplier(() -> of(options, rows, planned(options, rows, session.dialect()), false)));
    }

    private static List<SqlColumn> planned(WriteOptions options, Schema rows, Dialect dialect) {
        if (!options.createsTable) {
            throw new WriteException("Cannot write to " + options
                    + ": there is no such table. Check the case of its name, or add createTable()");
        }
        return rows.fields().stream()
                .map(field -> SqlTypes.column(
                        field.name(),
                        SqlTypes.nameOf(field.type(), dialect)
                                .orElseThrow(() -> refusal(
                                        options,
                                        "the database has no type for " + field
                                                + ". Leave the column out, or turn it into text")),
                        field.nullable()))
                .toList();
    }

    private static Target of(WriteOptions options, Schema rows, List<SqlColumn> all, boolean exists) {
        List<SqlColumn> columns = rows.fields().stream()
                .map(field -> columnFor(field, all, options))
                .toList();
        if (columns.isEmpty()
                || columns.stream().map(SqlColumn::name).distinct().count() < columns.size()) {
            throw refusal(
                    options, "the rows need columns that each match another of the table, and have " + rows.names());
        }
        List<String> keys = options.upsertKeys.stream()
                .map(key -> columns.get(rows.positionOf(key)).name())
                .toList();
        return new Target(options.table, columns, keys, exists);
    }

    private static SqlColumn columnFor(SchemaField field, List<SqlColumn> all, WriteOptions options) {
        List<SqlColumn> alike = all.stream()
                .filter(column -> column.name().equalsIgnoreCase(field.name()))
                .toList();
        SqlColumn column = alike.stream()
                .filter(candidate -> alike.size() == 1 || candidate.name().equals(field.name()))
                .findFirst()
                .orElseThrow(() -> misfit(
                        options,
                        field,
                        "the table has no column '" + field.name() + "', only "
                                + all.stream().map(SqlColumn::name).toList()));
        if (!Conversions.canConvert(field.type(), column.type())) {
            throw misfit(options, field, field + " does not fit a column of " + column.sqlType());
        }
        boolean anyDigits = field.type().isNumeric() || field.type().kind() == DataKind.STRING;
        return column.match() == Match.ANY_NUMBER && anyDigits ? column.withType(field.type()) : column;
    }

    private static SchemaException refusal(WriteOptions options, String reason) {
        return new SchemaException("Cannot write to " + options + ": " + reason);
    }

    /** Whoever sent the rows is told nothing of the table's columns. */
    private static SchemaException misfit(WriteOptions options, SchemaField field, String reason) {
        return new SchemaException(
                "Cannot write to " + options + ": " + reason,
                RowFault.inColumn(field.name(), "the table has no place for " + field),
                null);
    }

    List<String> names() {
        return columns.stream().map(SqlColumn::name).toList();
    }

    Mono<Target> createIfMissing(Session session) {
        if (exists) {
            return Mono.just(this);
        }
        Dialect dialect = session.dialect();
        String definitions = columns.stream()
                .map(column -> dialect.quote(column.name()) + " " + column.sqlType()
                        + (column.field().nullable() ? "" : " NOT NULL"))
                .collect(joining(", "));
        String primaryKey = keys.isEmpty() ? "" : ", PRIMARY KEY (" + dialect.quote(keys) + ")";
        return session.run("CREATE TABLE " + dialect.quote(table) + " (" + definitions + primaryKey + ")")
                .thenReturn(this);
    }

    /** Converts rows to the table's types exactly, where the database would round them. */
    Block fit(Block rows) {
        List<Column> fitted = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            SqlColumn column = columns.get(i);
            try {
                fitted.add(checked(
                        Conversions.convert(rows.column(i), rows.schema().type(i), column.type()), column));
            } catch (ValueException e) {
                String reason = Failures.reason(e);
                throw new ValueException(
                        "in column '" + column.name() + "': " + reason, RowFault.inColumn(column.name(), reason), e);
            }
        }
        Schema schema = Schema.of(columns.stream()
                .map(column -> column.field().withNullable(true))
                .toList());
        return rows.withColumns(schema, fitted);
    }

    private Column checked(Column values, SqlColumn column) {
        if (keys.contains(column.name()) && IntStream.range(0, values.size()).anyMatch(values::isNull)) {
            throw new ValueException("the key of an upsert is null");
        }
        int dropped = switch (column.type().kind()) {
            case TIME, TIMESTAMP, INSTANT -> SqlTypes.digits(column.type().unit()) - column.fractionDigits();
            default -> 0;
        };
        if (dropped > 0 && values.flat() instanceof LongColumn ticks) {
            long step = (long) Math.pow(10, dropped);
            if (IntStream.range(0, ticks.size()).anyMatch(row -> !ticks.isNull(row) && ticks.get(row) % step != 0)) {
                throw new ValueException("it is finer than " + column.sqlType() + ": use truncateTo first");
            }
        }
        return values;
    }
}
