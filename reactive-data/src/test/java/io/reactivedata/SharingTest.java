package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Branches that stop early, start late or never start. The input is far longer than any read-ahead. */
class SharingTest extends EngineFixture {
    private static final int ROWS = 20_000;

    private Dataset<Row> shared(long spillLimit) {
        return Dataset.range(ROWS)
                .on(engine(
                        settings -> settings.blockRows(100).memoryBudget(20_000).spillLimit(spillLimit)));
    }

    private static List<Long> written(Dataset<Row> one, Dataset<Row> other) {
        Job job = Job.of(one.write(new MemorySink().chunkRows(500)), other.write(new MemorySink().chunkRows(500)));
        return Waits.get(job.execute()).stream().map(WriteSummary::rows).toList();
    }

    @Test
    void aFanOutThatWaitsForALateBranchDoesNotHoldUpTheOneBeforeIt() {
        Dataset<Row> outer = shared(Long.MAX_VALUE);
        Dataset<Row> inner = outer.filter(col("id").ge(0));
        Dataset<Row> afterWrite = inner.write(new MemorySink().chunkRows(500)).preserveData();

        assertThat(ids(inner.limit(5).union(outer).union(inner))).hasSize(5 + 2 * ROWS);
        assertThat(ids(afterWrite.limit(5).union(outer).union(afterWrite))).hasSize(5 + 2 * ROWS);
        assertThat(written(outer, inner.union(inner).limit(5))).containsExactly((long) ROWS, 5L);
    }

    @Test
    void nothingIsKeptForAnInputThatALimitHasCutOff() {
        Dataset<Row> noDisk = shared(0);

        assertThat(written(noDisk.limit(ROWS), Dataset.range(10).union(noDisk).limit(5)))
                .containsExactly((long) ROWS, 5L);
    }

    @Test
    void aLateBranchKeepsOnlyTheRowsOfItsLimit() {
        Dataset<Row> noDisk = shared(0);

        assertThat(ids(noDisk.filter(col("id").lt(2)).union(noDisk.limit(3)))).containsExactly(0L, 1L, 0L, 1L, 2L);
    }

    @Test
    void randomBranchesAllFinish() {
        Dataset<Row> source = Dataset.range(400).on(engine(settings -> settings.blockRows(5)));
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<Dataset<Row>> plans = new ArrayList<>(List.of(source));
            List<Long> sizes = new ArrayList<>(List.of(400L));
            for (int step = 0; step < 7; step++) {
                int one = random.nextInt(plans.size());
                int other = random.nextInt(plans.size());
                int kind = random.nextInt(5);
                plans.add(
                        switch (kind) {
                            case 0 -> plans.get(one).limit(7);
                            case 1 -> plans.get(one).filter(row -> true);
                            case 2 ->
                                plans.get(one)
                                        .write(new MemorySink().chunkRows(50))
                                        .preserveData();
                            default -> plans.get(one).union(plans.get(other));
                        });
                sizes.add(kind == 0 ? Math.min(7, sizes.get(one)) : sizes.get(one) + (kind > 2 ? sizes.get(other) : 0));
            }

            assertThat(written(plans.get(7), plans.get(6).union(plans.get(5))))
                    .as("seed %d", seed)
                    .containsExactly(sizes.get(7), sizes.get(6) + sizes.get(5));
        }
    }
}
