package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.blockhound.BlockHound;
import reactor.blockhound.BlockingOperationError;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** BlockHound fails any call that blocks on one of Reactor's non-blocking threads, as an event loop is. */
class NonBlockingTest extends EngineFixture {
    @BeforeAll
    static void install() {
        BlockHound.install();
    }

    private static boolean blocks() throws InterruptedException {
        return !new CountDownLatch(1).await(1, TimeUnit.MICROSECONDS);
    }

    @Test
    void blockHoundIsWatching() {
        assertThat(failureOf(Mono.fromCallable(() -> {
                            Thread.sleep(1);
                            return true;
                        })
                        .subscribeOn(Schedulers.parallel())))
                .isInstanceOf(BlockingOperationError.class);
    }

    @Test
    void nothingBlocksTheThreadsThatSubscribeRequestAnswerOrCancel(@TempDir Path folder) {
        Engine engine =
                engine(settings -> settings.blockRows(5).memoryBudget(100).spillFolder(folder));
        MemorySink sink = new MemorySink();
        List.of("begin", "encode", "append", "finish", "commit", "abort")
                .forEach(call -> sink.on(call, NonBlockingTest::blocks));
        Flux<Row> pushed = Flux.range(0, 50)
                .map(n -> Row.of(ProbeSource.SCHEMA, (long) n, "pushed"))
                .publishOn(Schedulers.parallel());
        Dataset<Row> shared = Dataset.read(ProbeSource.of(5, 20).with((task, firstId) -> blocks()), 9)
                .union(Dataset.from(ProbeSource.SCHEMA, pushed))
                .mapAsync(
                        ProbeSource.SCHEMA,
                        row -> Mono.just(row).filter(any -> true).publishOn(Schedulers.parallel()),
                        AsyncOptions.defaults())
                .filter(row -> blocks())
                .transformBlocks(ProbeSource.SCHEMA, all -> all.publishOn(Schedulers.parallel(), 1));
        Flux<Row> rows = shared.union(shared)
                .on(engine)
                .require(col("id").ne(3))
                .onBadRows(Rejects.to(new MemorySink().chunkRows(1).on("append", NonBlockingTest::blocks)))
                .write(sink)
                .preserveData()
                .rows()
                .subscribeOn(Schedulers.parallel())
                .publishOn(Schedulers.parallel(), 1);

        assertThat(Waits.list(rows)).hasSize(296);
        assertThat(Waits.list(rows.take(7))).hasSize(7);
        Waits.until(() -> sink.calls().contains("abort"));
        assertThat(sink.abortCause.get())
                .isInstanceOf(CancellationException.class)
                .hasNoSuppressedExceptions();
    }

    @Test
    void exchangesSpillWithoutBlockingThoseThreads(@TempDir Path folder) {
        Engine engine =
                engine(settings -> settings.blockRows(50).memoryBudget(100).spillFolder(folder));
        Dataset<Row> pushed = Dataset.range(1000)
                .transformBlocks(Blocks.IDS, all -> all.publishOn(Schedulers.parallel(), 1))
                .on(engine);
        Flux<Row> rows = pushed.distinct()
                .join(pushed, "id")
                .sort("id")
                .zip(pushed)
                .rows()
                .subscribeOn(Schedulers.parallel())
                .publishOn(Schedulers.parallel(), 1);

        assertThat(Waits.list(rows)).hasSize(1000).allMatch(row -> row.getLong("id") == row.getLong("id_right"));
        assertThat(Waits.list(rows.take(7))).hasSize(7);
    }
}
