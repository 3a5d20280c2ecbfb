package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Source;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.TransientException;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class RetryTest extends EngineFixture {
    private final AtomicInteger failures = new AtomicInteger();

    private Engine retrying(int count) {
        return engine(settings -> settings.blockRows(10).readRetries(count, Duration.ZERO));
    }

    /** Fails each block the first time that it is read. */
    private ProbeSource flaky(ProbeSource source) {
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        return source.with((task, firstId) -> {
            if (seen.add(firstId)) {
                failures.incrementAndGet();
                throw new SocketException("Connection reset");
            }
        });
    }

    private ProbeSource failingAt(long id, Exception error) {
        return ProbeSource.of(1, 100).with((task, firstId) -> {
            if (firstId == id) {
                failures.incrementAndGet();
                throw error;
            }
        });
    }

    @Test
    void aTaskThatKeepsGettingFurtherRepeatsNoRow() {
        ProbeSource source = flaky(ProbeSource.of(5, 100));
        AtomicInteger calls = new AtomicInteger();

        List<Long> ids = ids(Dataset.read(source).on(retrying(1)).filter(row -> calls.incrementAndGet() > 0));

        assertThat(ids).isEqualTo(LongStream.range(0, 500).boxed().toList());
        assertThat(calls).hasValue(500);
        assertThat(failures).hasValue(50);
        assertThat(source.closed).hasValue(source.started.get());
    }

    @Test
    void blocksOfARequestedParallelismKeepTheirSizes() {
        Dataset<Row> rows = Dataset.read(flaky(ProbeSource.of(1, 50)), 4).on(retrying(1));

        assertThat(Waits.list(rows.blocks().map(Block::rowCount))).containsExactly(13, 13, 12, 12);
    }

    @Test
    void noBadRowIsRejectedTwice() {
        MemorySink rejects = new MemorySink();
        Dataset<Row> rows =
                Dataset.read(flaky(ProbeSource.of(2, 100).rejecting(7))).on(retrying(1));

        assertThat(ids(rows.onBadRows(Rejects.to(rejects)))).hasSize(200 - 29);
        assertThat(rejects.committed).hasSize(29).doesNotHaveDuplicates();
    }

    @Test
    void theLastFailureSaysHowOftenTheTaskWasTried() {
        Dataset<Row> rows =
                Dataset.read(failingAt(30, new TransientException("busy"))).on(retrying(3));

        assertThat(failureOf(rows.rows()))
                .isInstanceOf(ReadException.class)
                .hasMessageContainingAll("probe", "busy", "tried 4 times");
        assertThat(failures).hasValue(4);
    }

    @Test
    void anErrorThatCannotPassIsNotRetried() {
        Dataset<Row> rows =
                Dataset.read(failingAt(30, new IOException("bad magic"))).on(retrying(3));

        assertThat(failureOf(rows.rows())).hasMessageContaining("bad magic");
        assertThat(failures).hasValue(1);
    }

    @Test
    void aPublisherIsNeverSubscribedTwice() {
        Flux<Long> once = Flux.just(1L)
                .concatWith(Mono.error(new TransientException("busy")))
                .doOnError(error -> failures.incrementAndGet());

        assertThat(failureOf(Dataset.from(Long.class, once).on(retrying(3)).rows()))
                .hasMessageContaining("busy");
        assertThat(failures).hasValue(1);
    }

    @Test
    void openingASourceIsRetriedToo() {
        Source source = request -> failures.incrementAndGet() < 3
                ? Mono.error(new ConnectException("refused"))
                : ProbeSource.of(1, 5).open(request);

        assertThat(ids(Dataset.read(source).on(retrying(2)))).hasSize(5);
    }

    @Test
    void aCancelDuringThePauseEndsTheRun() {
        Engine patient = engine(settings -> settings.readRetries(3, Duration.ofHours(1)));
        MemorySink sink = new MemorySink();
        Disposable run = Dataset.read(failingAt(0, new TransientException("busy")))
                .on(patient)
                .write(sink)
                .execute()
                .subscribe();
        Waits.until(() -> failures.get() == 1);

        run.dispose();

        Waits.until(() -> sink.calls().contains("abort"));
        assertThat(failures).hasValue(1);
    }
}
