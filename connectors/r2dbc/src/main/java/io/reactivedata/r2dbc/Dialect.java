package io.reactivedata.r2dbc;

import static java.util.stream.Collectors.joining;

import io.r2dbc.spi.Row;
import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What differs between databases. Names that come as strings are not yet quoted, unless they are said to be SQL. */
interface Dialect {
    static Dialect of(Database database) {
        String product = database.connections().getMetadata().getName();
        return switch (product) {
            case "PostgreSQL" -> new PostgresDialect();
            case "H2" -> new H2Dialect();
            default ->
                throw new DataException("Cannot use the database " + database + ": it is " + product
                        + ", and only PostgreSQL and H2 are supported");
        };
    }

    /** Wraps a query so that it gives one row of nulls without running, since drivers describe only rows. */
    static Sql withoutRows(String selected, Sql relation) {
        return relation.within(
                "SELECT " + selected + " FROM (SELECT 1 AS one) one LEFT JOIN (SELECT * FROM ",
                " r WHERE 1 = 0) q ON 1 = 1");
    }

    String quote(String name);

    default String quote(TableName table) {
        return (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
    }

    default String quote(List<String> names) {
        return names.stream().map(this::quote).collect(joining(", "));
    }

    String textType();

    boolean hasArrays();

    int mostFractionDigits();

    /** Tells whether creating a table is part of a transaction, rather than the end of one. */
    boolean createsInTransactions();

    /** Gives a table's columns, or nothing if there is no such table. */
    Mono<List<SqlColumn>> columns(Session session, TableName table);

    /** Gives the columns of a query in parentheses. */
    Mono<List<SqlColumn>> columns(Session session, Sql query);

    Flux<String> primaryKey(Session session, TableName table);

    /** Returns the SQL that selects a column in a form that the driver cannot misread. */
    String select(SqlColumn column);

    /** Takes what {@link #select} gave from a driver's row. */
    @Nullable
    Object fetch(Row row, int position, SqlColumn column);

    /** Turns what was fetched into a value of the column's type, or throws a {@link ValueException}. */
    Object decode(Object fetched, SqlColumn column);

    /** Tells whether {@link #compareText} can order text as UTF-8 bytes. */
    Mono<Boolean> comparesUtf8(Session session);

    /** Returns the SQL that compares two pieces of SQL by their bytes, whatever their collation. */
    String compareText(String column, String operator, String marker);

    /** Begins a transaction and names what it sees, for as long as it lasts. Empty if others cannot see the same. */
    default Mono<String> exportState(Session session) {
        return Mono.empty();
    }

    /** Begins a transaction that sees an exported state, or else the present one. */
    default Mono<Void> beginReading(Session session, @Nullable String state) {
        return session.begin();
    }

    /** Begins a transaction that sees what others have committed, and whose own commit is durable. */
    Mono<Void> beginWriting(Session session, Duration lockTimeout);

    /** Returns a statement of job, write and epoch that records them, and changes no row if they are on record. */
    String claimEpoch(TableName commits);

    /** Deletes all rows, while readers still see them. */
    Mono<Void> clear(Session session, TableName table);

    /** Encodes rows that have the target's types, and returns the work of adding them to a table. */
    Mono<Void> insert(Session session, TableName table, Target target, List<Block> rows);

    /** Readies a transaction for {@link #upsert}. */
    Mono<Void> prepareUpserts(Session session, Target target);

    /** Does as {@link #insert}, but replaces the target's rows that have the same keys. */
    Mono<Void> upsert(Session session, Target target, List<Block> rows);

    /** Returns a statement that upserts staged rows, given as the SQL after {@code FROM}. The last of a key wins. */
    String upsertStaged(Target target, String staged);

    /** Makes it safe to cancel a query. */
    default <T> Flux<T> cancellable(Flux<T> rows) {
        return rows;
    }

    /** Returns the database's own words for a failure. */
    String reason(Throwable error);
}
