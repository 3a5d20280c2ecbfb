package io.reactivedata.r2dbc;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.expr.Expr;
import io.reactivedata.r2dbc.Product.Place;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.RoundTrips;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

class ReadTest {
    @ParameterizedTest
    @EnumSource
    void rangesHoldEachRowOnceWithSkewAndNulls(Product product) {
        Place place = product.newPlace();
        place.execute("CREATE TABLE `t` (`id` int PRIMARY KEY, `k` bigint, `s` varchar, `day` date)");
        DatabaseSource table = place.database().source("t").rangeRows(15);
        assertThat(Dataset.read(table.splitBy("k")).count().block()).isZero();
        place.execute("INSERT INTO `t` VALUES "
                + IntStream.range(0, 60)
                        .mapToObj(i -> "(" + i + ", " + (i % 9 == 0 ? "null" : i < 35 ? "7" : Long.MAX_VALUE - i)
                                + ", '" + "aBç😀".substring(i % 3) + i % 7 + "', DATE '" + (2000 + i % 11) + "-01-01')")
                        .collect(joining(", ")));

        for (String key : List.of("id", "k", "s", "day")) {
            Table split = Connectors.open(table.splitBy(key));
            assertThat(Connectors.scan(split, ScanRequest.of(split.schema()))).hasSizeGreaterThan(2);
            assertThat(Connectors.rows(split).stream()
                            .map(row -> row.getInt("id"))
                            .sorted())
                    .as(key)
                    .isEqualTo(IntStream.range(0, 60).boxed().toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void theDatabaseFiltersExactlyAsWeDo(Product product) {
        Place place = product.newPlace();
        place.execute("CREATE TABLE `t` (`id` int PRIMARY KEY, `d` double precision, `n` numeric(5,2), `s` varchar,"
                + " `b` boolean, `at` timestamp with time zone); INSERT INTO `t` VALUES"
                + " (1, 'NaN', 1.5, 'a', true, '2024-01-01 00:00:00+00'), (2, '-0', 2, 'B', false, '2024-01-01 00:00:00+01'),"
                + " (3, null, null, null, null, null), (4, 'Infinity', -1, '😀', true, '2025-01-01 00:00:00+00'),"
                + " (5, 0.1, 0, 'ﬁ', false, null), (6, 3, 0, 'x'' OR 1=1', null, null)");
        Table table = Connectors.open(place.database().source("t").unchanging());
        Block all = Block.ofRows(table.schema(), Connectors.rows(table));
        List<Expr> pushed = List.of(
                col("d").gt(1),
                col("d").eq(Double.NaN),
                col("d").eq(0.0),
                col("d").le(0.1).not(),
                col("id").lt(new BigDecimal("2.5")),
                lit(3L << 40).gt(col("id")).and(lit(2).lt(col("id"))),
                col("n").in(2, 0).not(),
                col("s").lt("a"),
                col("s").gt("ﬁ"),
                col("s").eq("x' OR 1=1"),
                col("b").or(col("n").isNull()),
                col("at").ge(Instant.parse("2024-01-01T00:00:00Z")));
        for (Expr filter : pushed) {
            assertThat(scan(table, filter, Long.MAX_VALUE))
                    .as("%s", filter)
                    .isEqualTo(
                            Connectors.rows(List.of(filter.bind(table.schema()).filter(all))));
        }
        assertThat(scan(table, col("id").gt(2), 2)).hasSize(2);
        assertThat(scan(table, col("id").eq(1).or(col("s").upper().eq("B")), 1)).hasSize(6);
    }

    private static List<Row> scan(Table table, Expr filter, long limit) {
        ScanRequest request = new ScanRequest(table.schema(), List.of(filter), limit, 0, false);
        return Connectors.rows(Connectors.blocks(Connectors.scan(table, request), 100));
    }

    @ParameterizedTest
    @EnumSource
    void aQueryTakesParametersAndLoadsFromLineage(Product product) {
        Place place = product.newPlace();
        Dataset.range(50)
                .write(place.database().sink("t").createTable())
                .execute()
                .block();
        Source query = place.database()
                .query("SELECT \"id\", CAST(\"id\" AS numeric(9,2)) AS \"n\" FROM \"t\" WHERE \"id\" >= $1 -- rest", 10)
                .splitBy("id")
                .rangeRows(4);

        Dataset<Row> rows = Dataset.read(RoundTrips.of(query, place.catalog()))
                .filter(col("id").lt(20));

        assertThat(rows.rows()
                        .map(row -> row.getDecimal("n").longValueExact())
                        .collectList()
                        .block())
                .isEqualTo(LongStream.range(10, 20).boxed().toList());
        assertThat(rows.lineage().toJson()).contains("shop").doesNotContain("r2dbc:");
        assertThat(query.isRepeatable()).isFalse();
        assertThatThrownBy(() -> place.database().query("SELECT $1, $2", 1, null))
                .hasMessageContaining("Cannot bind null");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingTableIsNamed(Product product) {
        Database database = product.newPlace().database();
        assertThatThrownBy(() -> Dataset.read(database.source("nope")).count().block())
                .hasMessageContainingAll("shop: nope", "no such table");
        assertThatThrownBy(() ->
                        Dataset.range(1).write(database.sink("nope")).execute().block())
                .hasMessageContainingAll("shop: nope", "createTable()");
    }

    @Test
    void rangesOfPostgresSeeOneStateAndLetGoOfIt() {
        Place place = Product.POSTGRES.newPlace();
        place.execute("CREATE TABLE moving AS SELECT i AS id, i AS k FROM generate_series(1, 200) i");
        String holders = "SELECT pid FROM pg_stat_activity WHERE query = 'SELECT pg_export_snapshot()'";
        List<String> others = place.lines(holders);
        try (Engine engine = Engine.builder().threads(1).build()) {
            Flux<Integer> ids = Dataset.read(
                            place.database().source("moving").splitBy("k").rangeRows(25))
                    .on(engine)
                    .filter(row -> {
                        if (row.getInt("id") == 1) {
                            place.execute("UPDATE moving SET k = -k");
                        }
                        return true;
                    })
                    .rows()
                    .map(row -> row.getInt("id"));

            assertThat(ids.collectList().block())
                    .isEqualTo(IntStream.rangeClosed(1, 200).boxed().toList());
        }
        Flux.interval(Duration.ofMillis(20), Schedulers.boundedElastic())
                .onBackpressureDrop()
                .filter(tick -> others.containsAll(place.lines(holders)))
                .blockFirst();
    }

    @Test
    void aCollationDoesNotChangeAFilter() {
        Place place = Product.H2.newPlace();
        place.execute("SET COLLATION ENGLISH STRENGTH PRIMARY; CREATE TABLE `t` (`s` varchar);"
                + " INSERT INTO `t` VALUES ('a'), ('A'), ('B')");
        Dataset<Row> rows = Dataset.read(place.database().source("t"));

        assertThat(rows.filter(col("s").ne("a")).count().block()).isEqualTo(2);
        assertThat(rows.filter(col("s").lt("a")).count().block()).isEqualTo(2);
    }
}
