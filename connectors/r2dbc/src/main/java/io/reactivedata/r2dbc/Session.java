package io.reactivedata.r2dbc;

import static java.util.Objects.requireNonNull;

import io.r2dbc.spi.Connection;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Row;
import io.r2dbc.spi.RowMetadata;
import io.r2dbc.spi.Statement;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One connection, and the dialect that it speaks. */
record Session(Connection connection, Dialect dialect) {
    private static final Duration ROLLBACK_PATIENCE = Duration.ofSeconds(30);

    static Mono<Session> open(Database database) {
        return Mono.defer(() -> {
            Dialect dialect = Dialect.of(database);
            return Mono.from(database.connections().create()).map(connection -> new Session(connection, dialect));
        });
    }

    static <T> Mono<T> call(Database database, Function<Session, Mono<T>> work) {
        return stream(database, work).singleOrEmpty();
    }

    static <T> Flux<T> stream(Database database, Function<Session, ? extends Publisher<T>> work) {
        return Flux.usingWhen(open(database), work, Session::close);
    }

    /** Runs a statement, and gives the number of rows that it changed. */
    Mono<Long> update(Sql sql) {
        return Flux.defer(() -> statement(sql).execute())
                .concatMap(Result::getRowsUpdated)
                .reduce(0L, Long::sum);
    }

    Mono<Void> run(String sql) {
        return update(Sql.of(sql)).then();
    }

    <T> Flux<T> query(Sql sql, Function<Row, T> mapper) {
        return query(sql, 0, (row, metadata) -> mapper.apply(row));
    }

    /** Fetches so many rows at a time, or all at once for 0. */
    <T> Flux<T> query(Sql sql, int fetchRows, BiFunction<Row, RowMetadata, T> mapper) {
        return Flux.defer(() -> statement(sql).fetchSize(fetchRows).execute())
                .concatMap(result -> result.map(mapper))
                .transform(dialect::cancellable);
    }

    static String text(Row row, int position) {
        return requireNonNull(row.get(position, String.class));
    }

    static long number(Row row, int position) {
        return requireNonNull(row.get(position, Long.class));
    }

    private Statement statement(Sql sql) {
        Statement statement = connection.createStatement(sql.text());
        for (int i = 0; i < sql.parameters().size(); i++) {
            statement.bind(i, SqlTypes.forDriver(sql.parameters().get(i)));
        }
        return statement;
    }

    Mono<Void> begin() {
        return Mono.defer(() -> Mono.from(connection.beginTransaction()));
    }

    Mono<Void> commit() {
        return Mono.defer(() -> Mono.from(connection.commitTransaction()));
    }

    Mono<Void> rollback() {
        return Mono.defer(() -> Mono.from(connection.rollbackTransaction()));
    }

    /** Drops what is not committed. It never fails: a server rolls back a broken connection by itself. */
    Mono<Void> close() {
        return rollback()
                .timeout(ROLLBACK_PATIENCE)
                .onErrorComplete()
                .then(Mono.defer(() -> Mono.from(connection.close())))
                .onErrorComplete();
    }

    /** Closes this session unless the work gives something that goes on to use it. */
    <T> Mono<T> handOver(Mono<T> work) {
        return work.onErrorResume(error -> close().then(Mono.error(error))).switchIfEmpty(close().then(Mono.empty()));
    }
}
