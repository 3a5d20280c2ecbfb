package io.reactivedata.text.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.connector.RunScope;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class DecodedAheadTest {
    private static final int CHUNK = 100;

    private final byte[] bytes = new byte[2000 * CHUNK];
    private final ByteArrayInputStream text = new ByteArrayInputStream(bytes);
    private final Queue<Runnable> offered = new ArrayDeque<>();

    DecodedAheadTest() {
        new Random(1).nextBytes(bytes);
    }

    private static class Run implements RunScope {
        private final Executor workers;

        Run(Executor workers) {
            this.workers = workers;
        }

        @Override
        public void offer(Runnable work) {
            workers.execute(work);
        }

        @Override
        public <T> Optional<T> await(Mono<T> operation) {
            return operation.blockOptional();
        }

        @Override
        public <T extends Closeable> T keep(Object key, Supplier<T> resource) {
            return resource.get();
        }

        @Override
        public FileChannel newTemporaryFile() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean readsRows() {
            return true;
        }
    }

    private InputStream withQueuedHelp(InputStream source) {
        return new DecodedAhead(source, new Run(offered::add), false, CHUNK);
    }

    private void help() {
        while (!offered.isEmpty()) {
            offered.remove().run();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyByteArrivesInOrderWhoeverDecodesIt(boolean isFarAway) throws IOException {
        try (InputStream ahead = new DecodedAhead(text, new Run(Schedulers.parallel()::schedule), isFarAway, CHUNK)) {
            assertThat(ahead.readAllBytes()).isEqualTo(bytes);
        }
    }

    @Test
    void theReaderNeedsNoSpareWorker() throws IOException {
        assertThat(withQueuedHelp(text).readAllBytes()).isEqualTo(bytes);
    }

    @Test
    void helpStopsAFewChunksAhead() throws IOException {
        withQueuedHelp(text).read();

        help();

        assertThat(bytes.length - text.available()).isBetween(2 * CHUNK, DecodedAhead.MOST_CHUNKS * CHUNK);
    }

    @Test
    void helpThatComesAfterClosingReadsNothing() throws IOException {
        try (InputStream ahead = withQueuedHelp(text)) {
            ahead.read();
        }

        help();

        assertThat(text.available()).isEqualTo(bytes.length - CHUNK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingWaitsForAFarAwayFetchWithoutHoldingAWorker(boolean runHasEnded) throws IOException {
        StallingText stalling = new StallingText();
        // As in an engine with one worker, the fetch goes on only once the reader has given up its place.
        Run run = new Run(offered::add) {
            @Override
            public <T> Optional<T> await(Mono<T> operation) {
                stalling.resumed.complete(null);
                if (runHasEnded) {
                    throw new CancellationException();
                }
                return super.await(operation);
            }
        };
        InputStream ahead = new DecodedAhead(stalling, run, true, CHUNK);
        ahead.read();
        Schedulers.boundedElastic().schedule(offered.remove());
        stalling.stalled.join();

        ahead.close();

        assertThat(stalling.events).containsExactly("fetched", "closed");
    }

    /** Has one chunk at hand, and stalls on the next. */
    private static final class StallingText extends ChunkStream {
        final CompletableFuture<Void> stalled = new CompletableFuture<>();
        final CompletableFuture<Void> resumed = new CompletableFuture<>();
        final List<String> events = new CopyOnWriteArrayList<>();
        private boolean started;

        @Override
        int readChunk(byte[] into, int offset, int length) {
            if (started) {
                stalled.complete(null);
                resumed.orTimeout(30, TimeUnit.SECONDS).join();
                events.add("fetched");
            }
            started = true;
            return length;
        }

        @Override
        public void close() {
            events.add("closed");
        }
    }

    @Test
    void aFailureAheadReachesTheReaderAfterTheTextBeforeIt() throws IOException {
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("broken");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };
        InputStream ahead =
                withQueuedHelp(new SequenceInputStream(new ByteArrayInputStream(bytes, 0, 2 * CHUNK), broken));
        ahead.read();

        help();

        assertThat(ahead.readNBytes(2 * CHUNK - 1)).hasSize(2 * CHUNK - 1);
        assertThatThrownBy(ahead::read).hasMessage("broken");
    }
}
