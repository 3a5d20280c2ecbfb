package io.reactivedata.r2dbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.util.ReferenceCounted;
import io.r2dbc.postgresql.api.PostgresqlConnection;
import io.r2dbc.postgresql.api.PostgresqlException;
import io.r2dbc.spi.ColumnMetadata;
import io.r2dbc.spi.Row;
import io.r2dbc.spi.Wrapped;
import io.reactivedata.block.Block;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.WriteException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** PostgreSQL 14 and later. Only this class needs its driver. */
final class PostgresDialect implements Dialect {
    private static final TableName UPSERTS = new TableName("pg_temp", "reactive_data_upserts");
    private static final int LONGEST_NAME = 63;
    /** Small enough that the server parses one message while the next is on its way. */
    private static final int MESSAGE_BYTES = 256 << 10;

    private static final String ONE_STATE = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";
    private static final String COLUMNS = """
            SELECT a.attname::text, NOT a.attnotnull, CASE t.typtype WHEN 'd'
              THEN format_type(t.typbasetype, t.typtypmod) ELSE format_type(a.atttypid, a.atttypmod) END
            FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
            WHERE a.attrelid = to_regclass($1) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";
    private static final String PRIMARY_KEY = """
            SELECT a.attname::text FROM pg_constraint c
            JOIN pg_attribute a ON a.attrelid = c.conrelid AND a.attnum = ANY (c.conkey)
            WHERE c.conrelid = to_regclass($1) AND c.contype = 'p' ORDER BY array_position(c.conkey, a.attnum)""";

    @Override
    public String quote(String name) {
        if (name.getBytes(UTF_8).length > LONGEST_NAME || name.indexOf(0) >= 0) {
            throw new SchemaException("Cannot use the name '" + name + "': PostgreSQL keeps only " + LONGEST_NAME
                    + " bytes of a name, and no NUL");
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public String textType() {
        return "text";
    }

    @Override
    public boolean hasArrays() {
        return true;
    }

    @Override
    public int mostFractionDigits() {
        return 6;
    }

    @Override
    public boolean createsInTransactions() {
        return true;
    }

    @Override
    public Mono<List<SqlColumn>> columns(Session session, TableName table) {
        return session.query(
                        Sql.of(COLUMNS, quote(table)),
                        row -> SqlTypes.column(
                                Session.text(row, 0), Session.text(row, 2), requireNonNull(row.get(1, Boolean.class))))
                .collectList()
                .filter(columns -> !columns.isEmpty());
    }

    @Override
    public Mono<List<SqlColumn>> columns(Session session, Sql query) {
        return session.query(
                        Dialect.withoutRows("q.*", query),
                        0,
                        (row, metadata) -> metadata.getColumnMetadatas().stream()
                                .map(ColumnMetadata::getName)
                                .toList())
                .single()
                .flatMap(names -> withTypes(session, query, names));
    }

    private Mono<List<SqlColumn>> withTypes(Session session, Sql query, List<String> names) {
        String types = names.stream()
                .map(name -> "pg_typeof(q." + quote(name) + ")::text")
                .collect(joining(", "));
        return session.query(
                        Dialect.withoutRows(types, query),
                        row -> IntStream.range(0, names.size())
                                .mapToObj(i -> SqlTypes.column(names.get(i), Session.text(row, i), true))
                                .toList())
                .single();
    }

    @Override
    public Flux<String> primaryKey(Session session, TableName table) {
        return session.query(Sql.of(PRIMARY_KEY, quote(table)), row -> Session.text(row, 0));
    }

    @Override
    public String select(SqlColumn column) {
        return PostgresValues.select(quote(column.name()), column);
    }

    @Override
    public @Nullable Object fetch(Row row, int position, SqlColumn column) {
        return row.get(position, PostgresValues.fetchedClass(column));
    }

    @Override
    public Object decode(Object fetched, SqlColumn column) {
        return PostgresValues.decode(fetched, column);
    }

    @Override
    public Mono<Boolean> comparesUtf8(Session session) {
        return session.query(
                        Sql.of("SHOW server_encoding"),
                        row -> Session.text(row, 0).equals("UTF8"))
                .single();
    }

    @Override
    public String compareText(String column, String operator, String marker) {
        String exact = column + " COLLATE \"C\" " + operator + " " + marker;
        // Equal bytes are equal in every collation, and only the column's own can use its index.
        return operator.equals("=") ? "(" + column + " = " + marker + " AND " + exact + ")" : exact;
    }

    @Override
    public Mono<String> exportState(Session session) {
        return session.begin()
                .then(session.run(ONE_STATE))
                .thenMany(session.query(Sql.of("SELECT pg_export_snapshot()"), row -> Session.text(row, 0)))
                .single();
    }

    @Override
    public Mono<Void> beginReading(Session session, @Nullable String state) {
        return session.begin()
                .then(
                        state == null
                                ? Mono.empty()
                                : session.run(ONE_STATE + "; SET TRANSACTION SNAPSHOT '" + state + "'"));
    }

    @Override
    public Mono<Void> beginWriting(Session session, Duration lockTimeout) {
        return session.begin()
                .then(session.run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = "
                        + lockTimeout.toMillis() + "; SELECT set_config('synchronous_commit', 'on', true)"
                        + " WHERE current_setting('synchronous_commit') = 'off'"));
    }

    @Override
    public String claimEpoch(TableName commits) {
        return "INSERT INTO " + quote(commits) + " AS c VALUES ($1, $2, $3, CURRENT_TIMESTAMP)"
                + " ON CONFLICT (job, write_number) DO UPDATE SET epoch = EXCLUDED.epoch, began_at = EXCLUDED.began_at"
                + " WHERE c.epoch < EXCLUDED.epoch";
    }

    /** Without the lock two replacements would keep the rows of both. TRUNCATE would shut out readers as well. */
    @Override
    public Mono<Void> clear(Session session, TableName table) {
        return session.run("LOCK TABLE " + quote(table) + " IN SHARE ROW EXCLUSIVE MODE")
                .then(session.run("DELETE FROM " + quote(table)));
    }

    @Override
    public Mono<Void> insert(Session session, TableName table, Target target, List<Block> rows) {
        String copy = "COPY " + quote(table) + " (" + quote(target.names()) + ") FROM STDIN";
        ByteBuffer text = CopyText.of(rows);
        Flux<Mono<ByteBuf>> messages = Flux.range(0, (text.limit() - 1) / MESSAGE_BYTES + 1)
                .map(message -> message * MESSAGE_BYTES)
                .map(start -> Mono.fromSupplier(() ->
                        Unpooled.wrappedBuffer(text.slice(start, Math.min(MESSAGE_BYTES, text.limit() - start)))));
        return Mono.defer(() -> unwrap(session.connection())
                        .copyIn(copy)
                        .fromMany(messages)
                        .build())
                .then();
    }

    private static PostgresqlConnection unwrap(Object connection) {
        if (connection instanceof PostgresqlConnection own) {
            return own;
        }
        if (connection instanceof Wrapped<?> wrapper) {
            return unwrap(wrapper.unwrap());
        }
        throw new WriteException(
                "Cannot COPY through a " + connection.getClass().getName()
                        + ": it must be the driver's connection, or implement io.r2dbc.spi.Wrapped");
    }

    @Override
    public Mono<Void> prepareUpserts(Session session, Target target) {
        return session.run("CREATE TABLE " + quote(UPSERTS) + " " + Staging.columns(target, this) + " ON COMMIT DROP");
    }

    @Override
    public Mono<Void> upsert(Session session, Target target, List<Block> rows) {
        return insert(session, UPSERTS, target, rows)
                .then(session.run(upsertStaged(target, quote(UPSERTS))))
                .then(session.run("TRUNCATE " + quote(UPSERTS)));
    }

    @Override
    public String upsertStaged(Target target, String staged) {
        String names = quote(target.names());
        String keys = quote(target.keys());
        String changes = target.names().stream()
                .filter(name -> !target.keys().contains(name))
                .map(name -> quote(name) + " = EXCLUDED." + quote(name))
                .collect(joining(", "));
        return "INSERT INTO " + quote(target.table()) + " (" + names + ") OVERRIDING SYSTEM VALUE SELECT DISTINCT ON ("
                + keys + ") " + names + " FROM " + staged + " ORDER BY " + keys + ", " + Staging.ROW + " DESC"
                + " ON CONFLICT (" + keys + ") DO " + (changes.isEmpty() ? "NOTHING" : "UPDATE SET " + changes);
    }

    /** The driver leaves a result that is cancelled before its first row unreleased, which jams its connection. */
    @Override
    public <T> Flux<T> cancellable(Flux<T> rows) {
        return rows.doOnDiscard(ReferenceCounted.class, dropped -> {
            if (dropped.refCnt() > 0) {
                dropped.release();
            }
        });
    }

    @Override
    public String reason(Throwable error) {
        return error instanceof PostgresqlException failure
                ? failure.getErrorDetails().getMessage()
                        + failure.getErrorDetails()
                                .getDetail()
                                .map(detail -> ". " + detail)
                                .orElse("")
                : Failures.reason(error);
    }
}
