package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptimizerTest extends EngineFixture {
    private final ProbeSource source = ProbeSource.of(8, 5);

    private ScanRequest scanOf(UnaryOperator<Dataset<Row>> steps) {
        Waits.get(steps.apply(read(source)).explain());
        return source.scanRequest.get();
    }

    @Test
    void explainShowsTheStagesAndWhatWasPushedDown() {
        Dataset<Row> plan = read(source)
                .withColumn("x", col("id").times(2))
                .filter(col("id").gt(3))
                .select("x")
                .limit(2);

        assertThat(Waits.get(plan.explain())).isEqualTo("""
                stage 1: read(probe) -> filter(id > 3)
                  tasks: 8
                  columns: [id] of 2
                  pushed filters: [id > 3]
                stage 2: limit(2)
                stage 3: select(id * 2 as x)""");
    }

    @Test
    void aSplitIsFusedWithTheReadAndNotWithWhatFollows() {
        Dataset<Row> plan = Dataset.read(source, 16).filter(row -> true).select("id");

        assertThat(Waits.get(plan.explain()))
                .contains("stage 1: read(probe, parallelism 16) -> split\n", "stage 2: filter(function) -> select(id)");
    }

    @Test
    void filtersFollowRenamesAndEnterUnions() {
        assertThat(scanOf(rows -> rows.rename("id", "n").filter(col("n").gt(3))).filters())
                .containsExactly(col("id").gt(3));
        assertThat(scanOf(rows -> rows.select("id")
                                .union(Dataset.range(3))
                                .filter(col("id").gt(3)))
                        .filters())
                .containsExactly(col("id").gt(3));
    }

    @Test
    void aFilterOnAChangedColumnStaysBehind() {
        assertThat(scanOf(rows -> rows.withColumn("id", col("id").plus(1))
                                .filter(col("id").gt(3)))
                        .filters())
                .isEmpty();
        assertThat(source.openRequest.get().filters()).isEmpty();
    }

    @Test
    void aFilterThatCanFailStaysBehindItsGuard() {
        Dataset<Row> guarded = read(source)
                .filter(col("id").lt(2))
                .filter(col("id").times(Long.MAX_VALUE).gt(0));

        assertThat(ids(guarded)).containsExactly(1L);
        assertThat(source.scanRequest.get().filters()).containsExactly(col("id").lt(2));
    }

    @Test
    void aLimitGoesBeforeAMapButNotBeforeAFilter() {
        AtomicInteger calls = new AtomicInteger();
        Waits.list(read(source)
                .map(Integer.class, row -> calls.incrementAndGet())
                .limit(30)
                .limit(3)
                .rows());

        assertThat(calls).hasValue(3);
        assertThat(source.scanRequest.get().limit()).isEqualTo(3);
        assertThat(scanOf(rows -> rows.filter(col("id").gt(3)).limit(3)).limit())
                .isEqualTo(Long.MAX_VALUE);
        assertThat(scanOf(rows -> rows.limit(3).filter(col("id").gt(3))).filters())
                .isEmpty();
    }

    @Test
    void nothingCrossesAWrite() {
        assertThat(scanOf(rows -> rows.write(new MemorySink())
                        .preserveData()
                        .filter(col("id").gt(3))
                        .select("id")
                        .limit(1)))
                .isEqualTo(ScanRequest.of(ProbeSource.SCHEMA));
    }

    record Named(String text) {}

    @Test
    void aRecordNarrowsTheScanAndOffersItsTypes() {
        Waits.get(read(source).as(Named.class).explain());

        assertThat(source.scanRequest.get().columns().names()).containsExactly("text");
        assertThat(source.openRequest.get().expectedType().apply("TEXT")).contains(DataType.STRING);
    }

    @Test
    void aPlanOfTenThousandStepsRuns() {
        Dataset<Row> plan = Dataset.range(3);
        for (int i = 0; i < 2500; i++) {
            plan = plan.withColumn("id", col("id").plus(2))
                    .filter(col("id").ge(0))
                    .map(Blocks.IDS, row -> row)
                    .flatMap(Blocks.IDS, row -> List.of(row));
        }

        assertThat(ids(plan)).containsExactly(5000L, 5001L, 5002L);
        assertThat(plan.toString().lines()).hasSize(10_001);
    }

    @Test
    void aUnionOfAThousandDatasetsRuns() {
        Dataset<Row> all = Stream.generate(() -> Dataset.range(2))
                .limit(1000)
                .reduce(Dataset::union)
                .orElseThrow();

        Dataset<Row> nested = Stream.generate(() -> Dataset.range(2))
                .limit(1000)
                .reduce((soFar, next) -> soFar.union(next).select("id"))
                .orElseThrow();

        assertThat(ids(all)).hasSize(2000);
        assertThat(ids(nested)).hasSize(2000);
    }

    /** A plan, and the ids that the same steps give on a list. */
    private record Modelled(Dataset<Row> plan, List<Long> ids) {
        Modelled then(UnaryOperator<Dataset<Row>> step, UnaryOperator<Stream<Long>> model) {
            return new Modelled(step.apply(plan), model.apply(ids.stream()).toList());
        }
    }

    private static Modelled randomStep(Modelled input, Modelled earlier, Random random) {
        long n = random.nextInt(60);
        return switch (random.nextInt(12)) {
            case 0 -> input.then(rows -> rows.filter(col("id").ge(n / 4)), ids -> ids.filter(id -> id >= n / 4));
            case 1 ->
                input.then(
                        rows -> rows.filter(row -> row.getLong("id") % 3 != 0), ids -> ids.filter(id -> id % 3 != 0));
            case 2 -> input.then(rows -> rows.limit(n), ids -> ids.limit(n));
            case 3 -> input.then(rows -> rows.withColumn("id", col("id").plus(n)), ids -> ids.map(id -> id + n));
            case 4 -> input.then(rows -> rows.select("text", "id"), ids -> ids);
            case 5 ->
                input.then(
                        rows -> rows.rename("id", "n").filter(col("n").ne(n)).rename("n", "id"),
                        ids -> ids.filter(id -> id != n));
            case 6 -> input.then(rows -> rows.map(ProbeSource.SCHEMA, row -> row), ids -> ids);
            case 7 ->
                input.then(
                        rows -> rows.flatMap(ProbeSource.SCHEMA, row -> List.of(row, row)),
                        ids -> ids.flatMap(id -> Stream.of(id, id)));
            case 8 -> input.then(rows -> rows.write(new MemorySink()).preserveData(), ids -> ids);
            case 9 ->
                input.then(
                        rows -> rows.transformBlocks(
                                ProbeSource.SCHEMA,
                                blocks -> blocks.map(block -> ColumnKernels.project(block, ProbeSource.SCHEMA))),
                        ids -> ids);
            default -> input.then(rows -> rows.union(earlier.plan), ids -> Stream.concat(ids, earlier.ids.stream()));
        };
    }

    @Test
    void randomPlansGiveTheSameRowsUnderAllSettings() {
        List<Engine> engines = List.of(
                engine(settings -> settings),
                engine(settings -> settings.threads(1).blockRows(1)),
                engine(settings -> settings.threads(8).blockRows(3).memoryBudget(1)),
                engine(settings -> settings.blockRows(7).withoutOptimizer()));
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            ProbeSource probe = ProbeSource.of(5, 8);
            List<Modelled> plans = new ArrayList<>();
            plans.add(new Modelled(
                    random.nextBoolean() ? Dataset.read(probe) : Dataset.read(probe, 1 + random.nextInt(20)),
                    Blocks.upTo(40)));
            for (int steps = random.nextInt(8); steps >= 0; steps--) {
                plans.add(randomStep(plans.get(plans.size() - 1), plans.get(random.nextInt(plans.size())), random));
            }
            Modelled last = plans.get(plans.size() - 1);
            for (Engine engine : engines) {
                assertThat(ids(last.plan.on(engine).select("id")))
                        .as("%s", last.plan)
                        .isEqualTo(last.ids);
                assertThat(Waits.get(last.plan.on(engine).count()))
                        .as("%s", last.plan)
                        .isEqualTo(last.ids.size());
            }
        }
    }
}
