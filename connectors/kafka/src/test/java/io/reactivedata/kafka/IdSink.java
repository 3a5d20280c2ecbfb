package io.reactivedata.kafka;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.test.Connectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Keeps the ids that it commits, and can refuse a commit as a crash would. */
final class IdSink implements Sink {
    private static final long serialVersionUID = 1;

    final Queue<Long> ids = new ConcurrentLinkedQueue<>();
    volatile boolean refuses;

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        return Mono.just(new Staged());
    }

    @Override
    public String toString() {
        return "ids";
    }

    private final class Staged implements Transaction, PartWriter<List<Row>> {
        private final List<Long> staged = new ArrayList<>();

        @Override
        public PartWriter<?> writer() {
            return this;
        }

        @Override
        public List<Row> encode(List<Block> chunk) {
            return Connectors.rows(chunk);
        }

        @Override
        public Flux<WriteResult> append(List<Row> rows) {
            rows.forEach(row -> staged.add(row.getLong("id")));
            return Flux.empty();
        }

        @Override
        public Flux<WriteResult> finish() {
            return Flux.just(new WriteResult("ids", staged.size(), 0));
        }

        @Override
        public Mono<Void> commit(List<WriteResult> results) {
            return refuses
                    ? Mono.error(new CommitRefusedException("refused", null))
                    : Mono.fromRunnable(() -> ids.addAll(staged));
        }

        @Override
        public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
            return Mono.empty();
        }
    }
}
