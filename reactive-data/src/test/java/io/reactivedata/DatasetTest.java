package io.reactivedata;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.error.ValueException;
import io.reactivedata.testing.Waits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;
import reactor.util.context.Context;

class DatasetTest extends EngineFixture {
    enum Kind {
        BIKE,
        CAR
    }

    record Trip(long id, double km, Kind kind, Optional<String> note, List<Integer> stops) {}

    record Fare(int id, BigDecimal amount) {}

    private static final List<Trip> TRIPS = List.of(
            new Trip(1, 2.5, Kind.BIKE, Optional.of("wet"), List.of(7, 8)),
            new Trip(2, 0, Kind.CAR, Optional.empty(), List.of()),
            new Trip(3, 9.5, Kind.CAR, Optional.empty(), List.of(9)));

    private final Dataset<Trip> trips = Dataset.of(Trip.class, TRIPS);

    @Test
    void recordsRoundTrip() {
        assertThat(Waits.list(trips.rows())).isEqualTo(TRIPS);
        assertThat(Waits.list(trips.as(Row.class)
                        .as(Trip.class)
                        .filter(col("km").gt(3))
                        .rows()))
                .containsExactly(TRIPS.get(2));
    }

    @Test
    void asMatchesNamesLooselyAndConvertsExactly() {
        Dataset<Fare> fares = trips.select(
                        col("id").as("ID"), lit(new BigDecimal("1.50")).as("Amount "))
                .as(Fare.class);

        assertThat(Waits.list(fares.rows())).element(2).isEqualTo(new Fare(3, new BigDecimal("1.50")));
        assertThat(failureOf(trips.withColumn("id", lit(1L << 40))
                        .withColumn("amount", lit(1))
                        .as(Fare.class)
                        .rows()))
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("1099511627776", "'id'", "as at DatasetTest.java:");
    }

    @Test
    void aggregatesReduceToOneRow() {
        Dataset<Row> totals = trips.aggregate(
                count().as("n"),
                sum("km").div(count()).as("mean"),
                avg("km").as("avg"),
                min("kind").as("min"),
                max("id").as("max"));

        assertThat(Waits.get(totals.rows().single())).hasToString("{n=3, mean=4.0, avg=4.0, min=BIKE, max=3}");
    }

    @Test
    void explodeMakesARowOfEachElement() {
        assertThat(Waits.list(
                        trips.explode("stops").select("id", "stops").rows().map(Row::toString)))
                .containsExactly("{id=1, stops=7}", "{id=1, stops=8}", "{id=3, stops=9}");
    }

    @Test
    void aUnionMatchesByNameAndWidens() {
        Dataset<Row> ints = Dataset.range(1).select(lit("a").as("k"), lit(1).as("v"));
        Dataset<Row> longs = Dataset.range(1).select(lit(1L << 40).as("v"), lit("b").as("k"));

        assertThat(Waits.list(ints.union(longs).rows().map(row -> row.get("v"))))
                .containsExactly(1L, 1L << 40);
        assertThat(failureOf(ints.union(longs.drop("k")).rows())).hasMessageContainingAll("[k, v]", "[v]", "union at");
    }

    @Test
    void aListIsCopiedWhenTheDatasetIsBuilt() {
        List<String> words = new ArrayList<>(List.of("a"));
        Dataset<String> dataset = Dataset.of(String.class, words);
        words.add("b");

        assertThat(Waits.list(dataset.rows())).containsExactly("a");
    }

    @Test
    void aPublisherIsReadInOrderWithBoundedDemandAndTheSubscribersContext() {
        AtomicLong requested = new AtomicLong();
        Flux<Integer> numbers = Flux.deferContextual(context -> Flux.range(context.<Integer>get("first"), 1_000_000))
                .doOnRequest(requested::addAndGet);
        Flux<Integer> rows = Dataset.from(Integer.class, numbers, 100, Duration.ofHours(1))
                .rows()
                .contextWrite(Context.of("first", 5));

        StepVerifier.create(rows, 3)
                .expectNext(5, 6, 7)
                .then(Waits::untilEnginesAreIdle)
                .thenCancel()
                .verify(Waits.PATIENCE);
        assertThat(requested).hasValueBetween(100, 1000);
    }

    @Test
    void rowsOfASlowPublisherDoNotWaitForAFullBlock() {
        Flux<String> trickle = Flux.just("a", "b").concatWith(Flux.never());

        assertThat(Waits.list(Dataset.from(String.class, trickle).rows().take(2)))
                .containsExactly("a", "b");
    }

    @Test
    void thePreviewAlignsColumnsAndSpellsOutControlCharacters() {
        Dataset<Row> rows = Dataset.range(200).withColumn("note", lit("a\nb\u001b" + "x".repeat(50)));

        assertThat(Waits.get(rows.preview(2))).isEqualTo("""
                  id | note
                long | string
                ---- | ----------------------------------------
                   0 | a\\nb\\u001bxxxxxxxxxxxxxxxxxxxxxxxxxxx...
                   1 | a\\nb\\u001bxxxxxxxxxxxxxxxxxxxxxxxxxxx...""");
    }
}
