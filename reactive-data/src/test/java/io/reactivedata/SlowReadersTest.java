package io.reactivedata;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.StreamEncoder;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Subscription;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;

/** What becomes of encoding runs when more are open than the budget has room for. */
class SlowReadersTest extends EngineFixture {
    private static final int READER_BYTES = 1 << 20;
    private static final int ROWS = 2000;

    /** Has room for the readers of two runs, and for none to read ahead. */
    private Engine engine(long spillLimit) {
        return engine(settings ->
                settings.blockRows(10).memoryBudget(5 * READER_BYTES / 2).spillLimit(spillLimit));
    }

    private static Dataset<?> heavy(ProbeSource source, Engine engine) {
        return Dataset.read(source.readerBytes(READER_BYTES)).on(engine);
    }

    private static String text(Flux<ByteBuffer> bytes) {
        return Waits.get(bytes.map(US_ASCII::decode).collect(Collectors.joining()));
    }

    /** Starts readers that take a little and stall, and returns once all have had their turn. */
    private static List<Client> stall(int clients, Flux<ByteBuffer> document) {
        List<Client> all = Stream.generate(Client::new).limit(clients).toList();
        all.forEach(document::subscribe);
        Waits.until(() -> all.stream().allMatch(client -> !client.received.isEmpty()));
        return all;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stalledRunsMoveWhatTheyHoldToDiskAndLaterSendTheSameBytes(boolean fillsChunks) {
        Engine engine = engine(Long.MAX_VALUE);
        ProbeSource source = ProbeSource.of(1, ROWS);
        AtomicInteger calls = new AtomicInteger();
        Ids format = new Ids(fillsChunks);
        Flux<ByteBuffer> document =
                heavy(source, engine).filter(row -> calls.incrementAndGet() > 0).encode(format);

        List<Client> clients = stall(6, document);
        Waits.until(() -> source.closed.get() >= 4 && engine.usedSpill() > 0);
        Waits.untilEnginesAreIdle();

        assertThat(engine.stats().holders().stream()
                        .filter(holder -> holder.bytes() > 0)
                        .map(holder -> holder.run().orElseThrow())
                        .distinct())
                .hasSizeLessThanOrEqualTo(2);
        assertThat(source.rowsRead).hasValueLessThan(ROWS);
        clients.forEach(Client::requestUnbounded);
        List<String> documents =
                clients.stream().map(client -> client.whole.join()).toList();
        assertThat(calls).hasValue(6 * ROWS);
        assertThat(documents).containsOnly(text(document));
    }

    @Test
    void aFullDiskFailsNoRun() {
        Flux<ByteBuffer> document =
                heavy(ProbeSource.of(4, ROWS / 4), engine(0)).encode(new Ids(true));

        List<Client> clients = stall(4, document);
        clients.forEach(Client::requestUnbounded);

        assertThat(clients).extracting(client -> client.whole.join()).containsOnly(text(document));
    }

    @Test
    void cancellingAStalledRunDeletesItsFiles() {
        Engine engine = engine(Long.MAX_VALUE);
        List<Client> clients = stall(4, heavy(ProbeSource.of(1, ROWS), engine).encode(new Ids(true)));
        Waits.until(() -> engine.usedSpill() > 0);

        clients.forEach(Client::cancel);

        Waits.until(() -> engine.usedSpill() == 0 && engine.stats().activeRuns() == 0);
    }

    @Test
    void aShortDownloadDoesNotWaitForLongOnesToEnd() {
        Engine engine = engine(Long.MAX_VALUE);
        ProbeSource endless = ProbeSource.of(1000, 1000);
        List<Disposable> busy = Stream.generate(() -> heavy(endless, engine)
                        .encode(new Ids(false))
                        .delayElements(Duration.ofMillis(2))
                        .subscribe())
                .limit(2)
                .toList();
        Waits.until(() -> endless.started.get() >= 2);

        assertThat(text(heavy(ProbeSource.of(1, 3), engine).encode(new Ids(false))))
                .isEqualTo("[0, 1, 2].");
        assertThat(busy).noneMatch(Disposable::isDisposed);
        busy.forEach(Disposable::dispose);
    }

    private static final class Client extends BaseSubscriber<ByteBuffer> {
        final List<CharSequence> received = new CopyOnWriteArrayList<>();
        final CompletableFuture<String> whole = new CompletableFuture<>();

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            request(1);
        }

        @Override
        protected void hookOnNext(ByteBuffer bytes) {
            received.add(US_ASCII.decode(bytes));
        }

        @Override
        protected void hookOnError(Throwable error) {
            whole.completeExceptionally(error);
        }

        @Override
        protected void hookOnComplete() {
            whole.complete(String.join("", received));
        }
    }

    /** Writes the ids of each chunk as a list. Its chunks end in the middle of blocks. */
    private record Ids(boolean fillsChunks) implements DataFormat, StreamEncoder<String> {
        @Override
        public List<String> mediaTypes() {
            return List.of("text/plain");
        }

        @Override
        public List<String> extensions() {
            return List.of(".txt");
        }

        @Override
        public Source source(InputStream bytes) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StreamEncoder<?> encoder(Schema schema) {
            return this;
        }

        @Override
        public int chunkRows() {
            return 27;
        }

        @Override
        public long chunkBytes() {
            return Long.MAX_VALUE;
        }

        @Override
        public String encode(List<Block> chunk) {
            return chunk.stream()
                    .flatMap(block -> IntStream.range(0, block.rowCount()).mapToObj(block::row))
                    .map(row -> row.getLong("id"))
                    .toList()
                    .toString();
        }

        @Override
        public List<ByteBuffer> append(String encoded) {
            return List.of(US_ASCII.encode(encoded));
        }

        @Override
        public List<ByteBuffer> finish() {
            return append(".");
        }
    }
}
