package io.reactivedata.r2dbc;

import static java.util.stream.Collectors.joining;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.RunScope;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A table or query whose columns are known. It turns a scan into one statement for each range of keys. */
final class DatabaseTable implements Table {
    /** Counting would run a query twice, so a source that is not split is taken to be large. */
    private static final long UNKNOWN_ROWS = 1 << 20;

    private final ReadOptions options;
    private final Dialect dialect;
    private final List<SqlColumn> columns;
    private final Schema schema;
    private final List<String> primaryKey;
    private final boolean comparesUtf8;
    private final boolean dropsBadRows;

    private DatabaseTable(
            ReadOptions options,
            OpenRequest request,
            List<SqlColumn> found,
            List<String> primaryKey,
            boolean comparesUtf8) {
        this.options = options;
        this.dialect = Dialect.of(options.database);
        this.columns =
                found.stream().map(column -> typed(column, options, request)).toList();
        this.schema = Schema.of(columns.stream().map(SqlColumn::field).toList());
        this.primaryKey = primaryKey;
        this.comparesUtf8 = comparesUtf8;
        this.dropsBadRows = request.rejectsBadRows();
        options.columnTypes.keySet().forEach(schema::positionOf);
        if (options.splitKey != null) {
            KeyRanges.check(column(options.splitKey), options);
        }
    }

    static Mono<Table> inspect(Session session, ReadOptions options, OpenRequest request) {
        Dialect dialect = session.dialect();
        TableName table = options.table;
        Mono<List<SqlColumn>> columns =
                table == null ? dialect.columns(session, options.relation(dialect)) : dialect.columns(session, table);
        Flux<String> primaryKey = table == null ? Flux.empty() : dialect.primaryKey(session, table);
        return columns.switchIfEmpty(Mono.error(() -> new ReadException("Cannot read " + options
                        + ": there is no such table. Check the case of its name, and give its schema with inSchema")))
                .flatMap(found -> primaryKey
                        .collectList()
                        .flatMap(key -> dialect.comparesUtf8(session)
                                .map(utf8 -> new DatabaseTable(options, request, found, key, utf8))));
    }

    private static SqlColumn typed(SqlColumn column, ReadOptions options, OpenRequest request) {
        DataType declared = options.columnTypes.get(column.name());
        if (declared != null && (column.match() != Match.ANY_NUMBER || !declared.isNumeric())) {
            throw new SchemaException("Cannot read the " + column.sqlType() + " column '" + column.name() + "' of "
                    + options + " as " + declared + ": columnType is for numbers without a scale. Use cast instead");
        }
        return Optional.ofNullable(declared)
                .or(() -> request.expectedType().apply(column.name()))
                .filter(type -> column.match() == Match.ANY_NUMBER && type.isNumeric())
                .map(column::withType)
                .orElse(column);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    private SqlColumn column(String name) {
        return columns.get(schema.positionOf(name));
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        Pushdown pushdown = new Pushdown(dialect, this::column, comparesUtf8, options.relation(dialect));
        boolean allPushed = pushdown.addAll(request.filters());
        // Rows that are dropped later would count towards the database's limit.
        String limit =
                request.limit() < Long.MAX_VALUE && allPushed && !dropsBadRows ? " LIMIT " + request.limit() : "";
        List<SqlColumn> wanted =
                request.columns().names().stream().map(this::column).toList();
        String select =
                wanted.isEmpty() ? "1" : wanted.stream().map(dialect::select).collect(joining(", "));
        return sharedState()
                .singleOptional()
                .flatMapMany(state -> ranges(pushdown.rows(), request.parallelism())
                        .<ReadTask>map(range -> new RangeTask(
                                options,
                                wanted,
                                range.rows().within("SELECT " + select, order() + limit),
                                Math.min(range.count(), request.limit()),
                                state.orElse(null))))
                .collectList()
                .onErrorMap(error -> Failures.reading(options, error));
    }

    private Mono<String> sharedState() {
        RunScope run = RunScope.current();
        return options.splitKey == null || options.unchanging || !run.readsRows()
                ? Mono.empty()
                : run.keep(this, () -> new SharedState(options.database)).name();
    }

    private Flux<KeyRanges.Range> ranges(Sql rows, int parallelism) {
        if (options.splitKey == null) {
            return Flux.just(new KeyRanges.Range(rows, UNKNOWN_ROWS));
        }
        SqlColumn key = column(options.splitKey);
        return Session.stream(
                options.database, session -> new KeyRanges(session, rows, key).cut(options.rangeRows, parallelism));
    }

    /** Rows that tie on the primary key, or else on every column, are the same row. */
    private String order() {
        Stream<String> ties = Stream.empty();
        if (options.unchanging) {
            ties = primaryKey.isEmpty() ? schema.names().stream() : primaryKey.stream();
        }
        String order = Stream.concat(Stream.ofNullable(options.splitKey), ties)
                .distinct()
                .map(name -> {
                    // Qualified, or it would mean the selected text of that name. Some types have an order only as
                    // text.
                    String value = Pushdown.ALIAS + "." + dialect.quote(name);
                    return column(name).match() == Match.AS_TEXT ? "CAST(" + value + " AS varchar)" : value;
                })
                .collect(joining(", "));
        return order.isEmpty() ? "" : " ORDER BY " + order;
    }
}
