package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.BatchSize;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.DurableSink;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ResumeBatchesTest extends CheckpointFixture {
    @Test
    void aModelStaysOpenAcrossCheckpointsAndOnlyUnfinishedRowsAreScoredAgain() {
        AtomicInteger opened = new AtomicInteger();
        BatchMapper.Opener model = () -> {
            opened.incrementAndGet();
            return batch -> batch;
        };
        Job job = job(worked(Dataset.range(1000))
                .mapBatches(Blocks.IDS, BatchSize.of(32), model)
                .concurrency(1)
                .write(sink));
        crashAt(750, job);

        finish(job);

        assertThat(opened).hasValue(2);
        assertThat(calls).containsExactlyInAnyOrderElementsOf(range(700, 1000));
        assertThat(sink.ids()).isEqualTo(range(0, 1000));
    }

    @Test
    void checkpointsChangeNoRowOfAnyStep() {
        Dataset<Row> rows = Dataset.range(450);
        Holdout holdout = Holdout.of(0.3, 1);
        List<Dataset<Row>> datasets = List.of(
                rows.rebatch(32),
                rows.rebatch(BatchSize.of(32).dropLast()),
                rows.mapBatches(Blocks.IDS, BatchSize.of(32).dropLast(), batch -> batch),
                rows.repartition(3, "id"),
                rows.shuffleWithin(64, 1),
                rows.sample(0.5, 1),
                rows.repeat(2),
                rows.split(7).get(1),
                rows.trainTestSplit(holdout).test(),
                rows.trainTestSplit(holdout.streaming()).test(),
                rows.trainTestSplit(holdout.byKey("id")).test());
        for (int i = 0; i < datasets.size(); i++) {
            DurableSink own = new DurableSink("sink");
            Job job = Job.of(datasets.get(i).write(own));

            finish(job.checkpoint(folder.resolve("job" + i)).everyRows(100));

            assertThat(own.ids()).as("%s", datasets.get(i)).isEqualTo(ids(datasets.get(i)));
        }
    }
}
