package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A sink whose staged parts outlive a run, in a map that stands for a disk. */
public final class DurableSink implements ResumableSink {
    private static final long serialVersionUID = 1;

    public final List<Row> committed = new CopyOnWriteArrayList<>();
    public final Map<String, List<Row>> staged = new ConcurrentHashMap<>();
    public final AtomicInteger checkpoints = new AtomicInteger();
    public volatile boolean declines;
    public volatile boolean refusesCommits;
    public volatile boolean refusesDiscards;

    private final String name;
    private final Set<String> commits = ConcurrentHashMap.newKeySet();

    public DurableSink(String name) {
        this.name = name;
    }

    public List<Long> ids() {
        return committed.stream().map(row -> row.getLong("id")).toList();
    }

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        return resume(context, List.of()).cast(Transaction.class);
    }

    @Override
    public Mono<ResumableTransaction> resume(WriteContext context, List<WriteResult> claimed) {
        return Mono.fromSupplier(() -> {
            keepOnly(claimed);
            String commit = context.jobId() + "/" + context.write() + "/" + context.epoch();
            return declines || commits.contains(commit) ? null : new Staging(commit);
        });
    }

    @Override
    public Mono<Void> discard(String jobId) {
        return refusesDiscards ? Mono.error(new IOException("not now")) : Mono.fromRunnable(staged::clear);
    }

    private void keepOnly(List<WriteResult> parts) {
        staged.keySet().retainAll(parts.stream().map(WriteResult::location).collect(Collectors.toSet()));
    }

    @Override
    public String toString() {
        return name;
    }

    private final class Staging implements ResumableTransaction, PartWriter<List<Row>> {
        private final String commit;
        private final List<Row> open = new ArrayList<>();

        Staging(String commit) {
            this.commit = commit;
        }

        @Override
        public PartWriter<?> writer() {
            return this;
        }

        @Override
        public int chunkRows() {
            return 16;
        }

        @Override
        public List<Row> encode(List<Block> chunk) {
            return Blocks.rows(chunk);
        }

        @Override
        public Flux<WriteResult> append(List<Row> rows) {
            open.addAll(rows);
            return open.size() < 40 ? Flux.empty() : finish();
        }

        @Override
        public Flux<WriteResult> finish() {
            if (open.isEmpty()) {
                return Flux.empty();
            }
            WriteResult part = new WriteResult(UUID.randomUUID().toString(), open.size(), 8L * open.size());
            staged.put(part.location(), List.copyOf(open));
            open.clear();
            return Flux.just(part);
        }

        @Override
        public Flux<WriteResult> secure() {
            checkpoints.incrementAndGet();
            return finish();
        }

        @Override
        public Mono<Void> commit(List<WriteResult> results) {
            return Mono.fromRunnable(() -> {
                if (refusesCommits) {
                    throw new CommitRefusedException("not now", null);
                }
                results.forEach(part -> committed.addAll(staged.remove(part.location())));
                commits.add(commit);
            });
        }

        @Override
        public Mono<Void> suspend(List<WriteResult> claimed) {
            return Mono.fromRunnable(() -> keepOnly(claimed));
        }

        @Override
        public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
            return suspend(List.of());
        }
    }
}
