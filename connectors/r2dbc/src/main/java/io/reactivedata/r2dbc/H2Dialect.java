package io.reactivedata.r2dbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.r2dbc.spi.ColumnMetadata;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Row;
import io.r2dbc.spi.Statement;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** H2 2.x. Only this class needs its driver. */
final class H2Dialect implements Dialect {
    private static final String PRIMARY_KEY = """
            SELECT k.column_name FROM information_schema.table_constraints c
            JOIN information_schema.key_column_usage k
              ON k.constraint_schema = c.constraint_schema AND k.constraint_name = c.constraint_name
            WHERE c.constraint_type = 'PRIMARY KEY' AND c.table_name = $1
              AND c.table_schema = COALESCE(NULLIF($2, ''), CURRENT_SCHEMA) ORDER BY k.ordinal_position""";
    private static final String COLUMNS = """
            SELECT column_name, is_nullable, DATA_TYPE_SQL(table_schema, table_name, 'TABLE', dtd_identifier)
            FROM information_schema.columns
            WHERE table_name = $1 AND table_schema = COALESCE(NULLIF($2, ''), CURRENT_SCHEMA) ORDER BY ordinal_position""";

    /** The driver cuts statements at every semicolon, also inside quotes. */
    @Override
    public String quote(String name) {
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        return name.contains(";") ? "U&" + quoted.replace("\\", "\\\\").replace(";", "\\003B") : quoted;
    }

    @Override
    public String textType() {
        return "character varying";
    }

    @Override
    public boolean hasArrays() {
        return false;
    }

    @Override
    public int mostFractionDigits() {
        return 9;
    }

    @Override
    public boolean createsInTransactions() {
        return false;
    }

    @Override
    public Mono<List<SqlColumn>> columns(Session session, TableName table) {
        return session.query(
                        about(table, COLUMNS),
                        row -> column(
                                Session.text(row, 0),
                                Session.text(row, 2),
                                Session.text(row, 1).equals("YES")))
                .collectList()
                .filter(columns -> !columns.isEmpty());
    }

    @Override
    public Mono<List<SqlColumn>> columns(Session session, Sql query) {
        return session.query(
                        Dialect.withoutRows("q.*", query),
                        0,
                        (row, metadata) -> metadata.getColumnMetadatas().stream()
                                .map(found -> column(found.getName(), typeOf(found), true))
                                .toList())
                .single();
    }

    /** The driver gives H2's number for a type. */
    private static String typeOf(ColumnMetadata column) {
        int type = (Integer) requireNonNull(column.getNativeTypeMetadata());
        return Value.getTypeName(type)
                + switch (type) {
                    case Value.NUMERIC -> "(" + column.getPrecision() + ", " + column.getScale() + ")";
                    case Value.TIME, Value.TIMESTAMP, Value.TIMESTAMP_TZ -> "(" + column.getScale() + ")";
                    default -> "";
                };
    }

    /** Without a size, these types have no digits after the point. */
    private static SqlColumn column(String name, String sqlType, boolean nullable) {
        String sized = switch (sqlType) {
            case "NUMERIC", "DECIMAL" -> "NUMERIC(38)";
            case "TIME" -> "TIME(0)";
            default -> sqlType;
        };
        return SqlTypes.column(name, sized, nullable);
    }

    @Override
    public Flux<String> primaryKey(Session session, TableName table) {
        return session.query(about(table, PRIMARY_KEY), row -> Session.text(row, 0));
    }

    private static Sql about(TableName table, String sql) {
        return Sql.of(sql, table.name(), Objects.requireNonNullElse(table.schema(), ""));
    }

    @Override
    public String select(SqlColumn column) {
        String name = quote(column.name());
        if (column.match() != Match.SAME) {
            return "CAST(" + name + " AS VARCHAR)";
        }
        return switch (column.type().kind()) {
            case INT -> "CAST(" + name + " AS INTEGER)";
            case BINARY -> "CAST(" + name + " AS VARBINARY)";
            default -> name;
        };
    }

    @Override
    public @Nullable Object fetch(Row row, int position, SqlColumn column) {
        Class<?> fetched = column.match() == Match.SAME ? SqlTypes.driverClass(column.type()) : String.class;
        return row.get(position, fetched);
    }

    @Override
    public Object decode(Object fetched, SqlColumn column) {
        if (column.match() == Match.ANY_NUMBER) {
            return SqlTypes.parseNumber((String) fetched, column.type());
        }
        return fetched instanceof OffsetDateTime time ? time.toInstant() : fetched;
    }

    @Override
    public Mono<Boolean> comparesUtf8(Session session) {
        return Mono.just(true);
    }

    @Override
    public String compareText(String column, String operator, String marker) {
        return "STRINGTOUTF8(" + column + ") " + operator + " STRINGTOUTF8(" + marker + ")";
    }

    /** H2's lock timeout belongs to the connection, so it is left as the application has set it. */
    @Override
    public Mono<Void> beginWriting(Session session, Duration lockTimeout) {
        return session.begin();
    }

    @Override
    public String claimEpoch(TableName commits) {
        return "MERGE INTO " + quote(commits) + " c USING (VALUES (CAST($1 AS VARCHAR), CAST($2 AS INT),"
                + " CAST($3 AS BIGINT))) n (job, write_number, epoch) ON c.job = n.job AND c.write_number = n.write_number"
                + " WHEN MATCHED AND c.epoch < n.epoch THEN UPDATE SET epoch = n.epoch, began_at = CURRENT_TIMESTAMP"
                + " WHEN NOT MATCHED THEN INSERT VALUES (n.job, n.write_number, n.epoch, CURRENT_TIMESTAMP)";
    }

    @Override
    public Mono<Void> clear(Session session, TableName table) {
        return session.run("DELETE FROM " + quote(table));
    }

    @Override
    public Mono<Void> insert(Session session, TableName table, Target target, List<Block> rows) {
        return batch(session, "INSERT INTO " + quote(table) + " (" + quote(target.names()) + ")", target, rows);
    }

    @Override
    public Mono<Void> prepareUpserts(Session session, Target target) {
        return Mono.empty();
    }

    @Override
    public Mono<Void> upsert(Session session, Target target, List<Block> rows) {
        return batch(session, merge(target), target, rows);
    }

    @Override
    public String upsertStaged(Target target, String staged) {
        return merge(target) + " SELECT " + quote(target.names()) + " FROM " + staged + " ORDER BY " + Staging.ROW;
    }

    private String merge(Target target) {
        return "MERGE INTO " + quote(target.table()) + " (" + quote(target.names()) + ") KEY (" + quote(target.keys())
                + ")";
    }

    private static Mono<Void> batch(Session session, String command, Target target, List<Block> rows) {
        List<SqlColumn> columns = target.columns();
        String markers = IntStream.range(0, columns.size())
                .mapToObj(i -> "$" + (i + 1) + (columns.get(i).sqlType().equals("JSON") ? " FORMAT JSON" : ""))
                .collect(joining(", ", " VALUES (", ")"));
        return Flux.fromIterable(rows)
                .filter(block -> block.rowCount() > 0)
                .concatMap(block -> bind(session.connection().createStatement(command + markers), block)
                        .execute())
                .concatMap(Result::getRowsUpdated)
                .then();
    }

    private static Statement bind(Statement statement, Block block) {
        for (int row = 0; row < block.rowCount(); row++) {
            if (row > 0) {
                statement.add();
            }
            for (int i = 0; i < block.schema().size(); i++) {
                DataType type = block.schema().type(i);
                Object value = block.column(i).value(type, row);
                if (value == null) {
                    statement.bindNull(i, SqlTypes.driverClass(type));
                } else {
                    statement.bind(i, SqlTypes.forDriver(value));
                }
            }
        }
        return statement;
    }

    @Override
    public String reason(Throwable error) {
        return Failures.reason(error);
    }
}
