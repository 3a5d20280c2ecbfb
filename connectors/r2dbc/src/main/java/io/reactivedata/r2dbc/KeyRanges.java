package io.reactivedata.r2dbc;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import reactor.core.publisher.Flux;

/**
 * Cuts rows at every n-th key, so that skew does no harm. The database both sorts the keys and tests the ranges, which
 * makes its collation irrelevant. The outer ranges are open, and nulls have one of their own.
 *
 * @param rows the statement from its {@code FROM} to the end of its {@code WHERE}
 */
record KeyRanges(Session session, Sql rows, SqlColumn key) {
    record Range(Sql rows, long count) {}

    private record Counts(long keys, long nulls) {}

    private record Bound(Object key, long rowsBefore) {}

    static void check(SqlColumn key, ReadOptions options) {
        boolean usable = switch (key.type().kind()) {
            case INT, LONG, DECIMAL, STRING, UUID, DATE, TIMESTAMP, INSTANT -> key.match() != Match.AS_TEXT;
            default -> false;
        };
        if (!usable) {
            throw new SchemaException("Cannot split " + options + " by '" + key.name() + "': it is " + key.sqlType()
                    + ". Use an integer, decimal, text, UUID, date or timestamp");
        }
    }

    Flux<Range> cut(int mostRows, int parallelism) {
        Sql count = rows.within("SELECT count(" + name() + "), count(*) - count(" + name() + ")", "");
        return session.query(count, row -> new Counts(Session.number(row, 0), Session.number(row, 1)))
                .single()
                .flatMapMany(counts -> {
                    long step = Math.min(mostRows, (counts.keys() - 1) / Math.max(1, parallelism) + 1);
                    return (counts.keys() <= Math.max(1, step) ? Flux.<Bound>empty() : bounds(step))
                            .collectList()
                            .flatMapIterable(bounds -> between(bounds, counts));
                });
    }

    private Flux<Bound> bounds(long step) {
        Dialect dialect = session.dialect();
        Sql everyNth = rows.within(
                "SELECT " + dialect.select(key) + ", reactive_data_row FROM (SELECT " + name()
                        + ", row_number() OVER (ORDER BY " + name() + ") - 1 AS reactive_data_row",
                " AND " + name() + " IS NOT NULL) numbered WHERE reactive_data_row > 0 AND mod(reactive_data_row, "
                        + step + ") = 0 ORDER BY 2");
        return session.query(everyNth, row -> bound(requireNonNull(dialect.fetch(row, 0, key)), Session.number(row, 1)))
                .<Bound>handle((bound, next) -> bound.ifPresent(next::next))
                .distinctUntilChanged(Bound::key);
    }

    /** A key that cannot be sent back exactly is no bound, and the ranges beside it become one. */
    private Optional<Bound> bound(Object fetched, long rowsBefore) {
        try {
            SqlColumn exact = key.match() == Match.ANY_NUMBER ? key.withType(DataType.LONG) : key;
            return Optional.of(session.dialect().decode(fetched, exact))
                    .filter(Pushdown::travelsExactly)
                    .map(value -> new Bound(value, rowsBefore));
        } catch (ValueException e) {
            return Optional.empty();
        }
    }

    private List<Range> between(List<Bound> bounds, Counts counts) {
        List<Range> ranges = new ArrayList<>();
        Sql from = rows.within("", " AND " + name() + " IS NOT NULL");
        long before = 0;
        for (Bound bound : bounds) {
            ranges.add(new Range(from.then(" AND " + name() + " < ", bound.key()), bound.rowsBefore() - before));
            from = rows.then(" AND " + name() + " >= ", bound.key());
            before = bound.rowsBefore();
        }
        ranges.add(new Range(from, Math.max(0, counts.keys() - before)));
        if (key.field().nullable()) {
            ranges.add(new Range(rows.within("", " AND " + name() + " IS NULL"), counts.nulls()));
        }
        return ranges;
    }

    private String name() {
        return session.dialect().quote(key.name());
    }
}
