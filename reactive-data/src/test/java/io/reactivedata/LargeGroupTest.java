package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.collect;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.countDistinct;
import static io.reactivedata.expr.Expressions.last;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.quantile;
import static io.reactivedata.expr.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.Waits;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;

/** Groups that are many times the size of the memory budget. */
class LargeGroupTest extends EngineFixture {
    private static final List<Expr> SUMMARY = List.of(
            count().as("rows"),
            countDistinct(col("id").mod(30_000).cast(DataType.STRING)).as("different"),
            quantile(col("id").times(-1), 0).as("least"),
            quantile(col("id").times(-1), 0.5).as("median"),
            quantile(when(col("id").lt(0), 1), 0.5).as("ofNone"),
            last("id").as("last"));

    record Summary(
            long rows,
            long different,
            double least,
            double median,
            @Nullable Double ofNone,
            long last) {}

    record Item(@Nullable Long key, long id) {}

    private final Engine engine =
            engine(settings -> settings.memoryBudget(1 << 18).blockRows(500));

    /** The first 40,000 rows have a null key, the next 40,000 have key 0, and the last 1,000 one each. */
    private final Dataset<Row> skewed = Dataset.range(81_000)
            .withColumn(
                    "key", when(col("id").ge(80_000), col("id")).when(col("id").ge(40_000), 0L))
            .on(engine);

    @Test
    void countsAndQuantilesAreExact() {
        List<Summary> groups = Waits.list(
                skewed.groupBy("key").aggregate(SUMMARY).as(Summary.class).rows());

        assertThat(groups)
                .hasSize(1002)
                .contains(
                        new Summary(40_000, 30_000, -39_999, -19_999.5, null, 39_999),
                        new Summary(40_000, 30_000, -79_999, -59_999.5, null, 79_999),
                        new Summary(1, 1, -80_500, -80_500, null, 80_500));
        assertThat(Waits.list(skewed.aggregate(SUMMARY).as(Summary.class).rows()))
                .containsExactly(new Summary(81_000, 30_000, -80_999, -40_499.5, null, 80_999));
    }

    @Test
    void anAggregateThatListsValuesIsGatheredByAnExchange() {
        assertThat(Waits.get(Dataset.range(9).aggregate(countDistinct("id")).explain()))
                .contains("aggregate(countDistinct(id))", "exchange: gather")
                .doesNotContain("groupBy");
        assertThat(Waits.get(Dataset.range(0).aggregate(countDistinct("id")).count()))
                .isEqualTo(1);
    }

    @Test
    void aListMayPassTheBudgetButNotWithoutLimit() {
        assertThat(Waits.list(skewed.aggregate(collect("id")).rows().map(row -> row.get(0))))
                .containsExactly(Blocks.upTo(81_000));
        assertThat(failureOf(skewed.groupBy("key")
                        .aggregate(collect(when(col("key").eq(0), lit("x".repeat(500)))))
                        .rows()))
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("Cannot collect", "{key=0}", "memoryBudget", "LargeGroupTest.java");
    }

    @Test
    void aFunctionMayReadItsRowsTwiceAndInAnyOrder() {
        Dataset<Long> fromLast = skewed.as(Item.class).groupBy("key").mapGroups(Long.class, rows -> {
            long total = rows.stream().mapToLong(Item::id).sum();
            assertThat(total * 2)
                    .isEqualTo((rows.get(0).id() + rows.get(rows.size() - 1).id()) * rows.size());
            return () -> rows.stream()
                    .map(row -> rows.get(rows.size() - 1).id() - row.id())
                    .iterator();
        });

        assertThat(Waits.list(fromLast.rows().sort()))
                .isEqualTo(Stream.of(Blocks.upTo(40_000), Blocks.upTo(40_000), Collections.nCopies(1000, 0L))
                        .flatMap(List::stream)
                        .sorted()
                        .toList());
    }

    @Test
    void theResultsOfAFunctionAreTakenAsTheyAreRequested() {
        AtomicLong made = new AtomicLong();
        Dataset<Long> endless = Dataset.range(1)
                .on(engine)
                .groupBy("id")
                .mapGroups(
                        Long.class,
                        rows -> () -> Stream.generate(made::getAndIncrement).iterator());

        assertThat(Waits.list(endless.rows().take(1200))).isEqualTo(Blocks.upTo(1200));
        assertThat(made).hasValueLessThan(50_000);
    }

    @Test
    void noGroupCanBeChanged() {
        for (Dataset<Row> rows : List.of(skewed.limit(3), skewed.limit(40_000))) {
            assertThat(failureOf(rows.groupBy("key")
                            .mapGroups(Boolean.class, group -> List.of(group.add(group.get(0))))
                            .rows()))
                    .isInstanceOf(FunctionException.class)
                    .hasCauseInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    void aCancelEndsAFunctionThatIsReadingItsRows() {
        AtomicLong read = new AtomicLong();
        Disposable run = skewed.limit(40_000)
                .groupBy("key")
                .mapGroups(Long.class, rows -> {
                    while (read.incrementAndGet() > 0) {
                        rows.forEach(row -> read.incrementAndGet());
                    }
                    return List.of();
                })
                .rows()
                .subscribe();
        Waits.until(() -> read.get() > 0);
        assertThat(engine.usedSpill()).isPositive();

        run.dispose();

        Waits.until(() -> engine.usedSpill() == 0 && engine.usedMemory() == 0);
        assertThat(Waits.get(Dataset.range(3).on(engine).count())).isEqualTo(3);
    }
}
