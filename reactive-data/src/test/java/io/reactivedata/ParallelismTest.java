package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class ParallelismTest extends EngineFixture {
    private List<Integer> blockSizes(Dataset<Row> dataset, long rows) {
        List<Block> blocks = Waits.list(dataset.on(engine()).blocks());
        assertThat(Blocks.ids(blocks)).isEqualTo(Blocks.upTo(rows));
        return blocks.stream().map(Block::rowCount).toList();
    }

    @Test
    void theBlocksOfOnePieceDifferByAtMostARow() {
        assertThat(blockSizes(Dataset.read(ProbeSource.of(1, 50), 4), 50)).containsExactly(13, 13, 12, 12);
        assertThat(blockSizes(Dataset.range(50, 4), 50)).containsExactly(13, 13, 12, 12);
        assertThat(blockSizes(Dataset.range(7000, 5000), 7000)).hasSize(5000).containsOnly(1, 2);
    }

    @Test
    void knownRowCountsGiveExactlyTheRequestedBlocks() {
        Random random = new Random(7);
        for (int round = 0; round < 150; round++) {
            List<Integer> sizes = random.ints(1 + random.nextInt(12), -8, 40)
                    .map(n -> Math.max(0, n))
                    .boxed()
                    .toList();
            int rows = sizes.stream().mapToInt(Integer::intValue).sum();
            int parallelism = 1 + random.nextInt(round % 2 == 0 ? 12 : 300);

            assertThat(blockSizes(Dataset.read(new ProbeSource(sizes), parallelism), rows))
                    .as("%s in %d", sizes, parallelism)
                    .hasSize(Math.min(parallelism, rows));
        }
    }

    @Test
    void estimatesComeClose() {
        assertThat(blockSizes(Dataset.read(ProbeSource.of(3, 1000).estimated(), 60), 3000))
                .hasSizeBetween(54, 60);
    }

    @Test
    void noBlockPassesTheCapOnBytes() {
        List<Long> bytes = Waits.list(Dataset.range(10_000_000, 1).blocks().map(Block::bytes));

        assertThat(bytes).hasSize(3).allMatch(size -> size <= 32 << 20);
    }

    @Test
    void thePiecesOfOneTaskRunOnSeveralWorkers() {
        CountDownLatch both = new CountDownLatch(2);
        Dataset<Row> meeting = Dataset.read(ProbeSource.of(1, 8), 4)
                .on(engine())
                .mapBlocks(ProbeSource.SCHEMA, block -> {
                    both.countDown();
                    Waits.pass(both);
                    return block;
                });

        assertThat(ids(meeting)).isEqualTo(Blocks.upTo(8));
    }

    @Test
    void theFirstPieceLeavesBeforeTheTaskHasBeenRead() {
        CountDownLatch firstSeen = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(1, 100).with((task, firstId) -> {
            if (firstId == 90) {
                Waits.pass(firstSeen);
            }
        });

        assertThat(Waits.list(Dataset.read(source, 4).on(engine()).blocks().doOnNext(block -> firstSeen.countDown())))
                .hasSize(4);
    }

    @Test
    void rowsKeepTheirOrderWhenLaterTasksFinishFirst() {
        CountDownLatch secondRead = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(6, 5).with((task, firstId) -> {
            if (task == 0) {
                Waits.pass(secondRead);
            }
            secondRead.countDown();
        });

        assertThat(ids(read(source))).isEqualTo(Blocks.upTo(30));
    }

    @Test
    void aBlockKnowsItsTaskAndOffset() {
        assertThat(Waits.list(read(ProbeSource.of(2, 15)).blocks().map(Block::metadata)))
                .extracting(metadata -> metadata.task() + "+" + metadata.rowOffset())
                .containsExactly("0+0", "0+10", "1+0", "1+10");
    }

    @Test
    void concurrencyBoundsAReadAFunctionAndAWrite() {
        Overlap reads = new Overlap();
        Overlap calls = new Overlap();
        Overlap encodings = new Overlap();
        ProbeSource source = ProbeSource.of(200, 10).with((task, firstId) -> reads.visit());

        Waits.get(read(source)
                .concurrency(1)
                .filter(row -> calls.visit())
                .concurrency(2)
                .write(new MemorySink().on("encode", encodings::visit))
                .concurrency(1)
                .execute());

        assertThat(reads.most).hasValue(1);
        assertThat(calls.most).hasValueBetween(1, 2);
        assertThat(encodings.most).hasValue(1);
    }

    private static final class Overlap {
        final AtomicInteger inside = new AtomicInteger();
        final AtomicInteger most = new AtomicInteger();

        boolean visit() {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            LockSupport.parkNanos(1000);
            return inside.decrementAndGet() >= 0;
        }
    }
}
