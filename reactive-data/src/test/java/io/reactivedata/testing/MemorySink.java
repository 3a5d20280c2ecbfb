package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A sink that makes a part of each chunk, and keeps its committed rows and a log of the calls that it gets. */
public final class MemorySink implements Sink {
    private static final long serialVersionUID = 1;

    /** Runs at the start of a call, and may block or fail it. */
    public interface Hook {
        void run() throws Exception;
    }

    public final List<Row> committed = Collections.synchronizedList(new ArrayList<>());
    public final List<WriteResult> settledParts = new CopyOnWriteArrayList<>();
    public final List<WriteContext> contexts = new CopyOnWriteArrayList<>();
    public final AtomicReference<Throwable> abortCause = new AtomicReference<>();
    public final AtomicLong stagedRows = new AtomicLong();
    private final String name;
    private final List<String> log;
    private final Map<String, Hook> hooks = new HashMap<>();
    private int chunkRows = 10;

    public MemorySink() {
        this("memory", new CopyOnWriteArrayList<>());
    }

    /** Several sinks may share a log, to show the order of their calls. */
    public MemorySink(String name, List<String> log) {
        this.name = name;
        this.log = log;
    }

    /** Hooks one of begin, encode, append, finish, commit and abort. */
    public MemorySink on(String call, Hook hook) {
        hooks.put(call, hook);
        return this;
    }

    public MemorySink failing(String call, Exception error) {
        return on(call, () -> {
            throw error;
        });
    }

    public MemorySink chunkRows(int rows) {
        chunkRows = rows;
        return this;
    }

    /** Returns the calls of begin, finish, commit and abort. */
    public List<String> calls() {
        return log.stream()
                .filter(entry -> entry.startsWith(name + " "))
                .map(entry -> entry.substring(name.length() + 1))
                .toList();
    }

    public List<Long> ids() {
        return List.copyOf(committed).stream().map(row -> row.getLong("id")).toList();
    }

    private void hook(String call) throws Exception {
        hooks.getOrDefault(call, () -> {}).run();
    }

    private <T> Mono<T> logged(String call, Callable<T> action) {
        return Mono.fromCallable(() -> {
            log.add(name + " " + call);
            hook(call);
            return action.call();
        });
    }

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        contexts.add(context);
        return logged("begin", Staging::new);
    }

    @Override
    public String toString() {
        return name;
    }

    private final class Staging implements Transaction, PartWriter<List<Row>> {
        private final List<Row> staged = new ArrayList<>();

        @Override
        public PartWriter<?> writer() {
            return this;
        }

        @Override
        public int chunkRows() {
            return chunkRows;
        }

        @Override
        public List<Row> encode(List<Block> chunk) throws IOException {
            try {
                hook("encode");
            } catch (Exception e) {
                throw new IOException(e.getMessage(), e);
            }
            return Blocks.rows(chunk);
        }

        @Override
        public Flux<WriteResult> append(List<Row> rows) {
            return Mono.fromCallable(() -> {
                        hook("append");
                        WriteResult part = new WriteResult(name + "/" + staged.size(), rows.size(), 8L * rows.size());
                        staged.addAll(rows);
                        stagedRows.addAndGet(rows.size());
                        return part;
                    })
                    .flux();
        }

        @Override
        public Flux<WriteResult> finish() {
            return logged("finish", () -> (WriteResult) null).flux();
        }

        @Override
        public Mono<Void> commit(List<WriteResult> results) {
            return logged("commit", () -> settledParts.addAll(results) && committed.addAll(staged))
                    .then();
        }

        @Override
        public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
            settledParts.addAll(resultsSoFar);
            abortCause.set(cause);
            return logged("abort", () -> true).then();
        }
    }
}
