package io.reactivedata.kafka;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Transaction;
import io.reactivedata.error.WriteException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One epoch of a {@link KafkaSink}. Messages are sent as they come, and readers of committed data see them at the commit. */
final class KafkaTransaction implements Transaction, PartWriter<List<ProducerRecord<byte[], byte[]>>> {
    private final Topic topic;
    private final MessageColumns columns;
    private final EpochProducer producer;
    private final Runnable release;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    /** @param release called once the transaction is over */
    KafkaTransaction(Topic topic, MessageColumns columns, EpochProducer producer, Runnable release) {
        this.topic = topic;
        this.columns = columns;
        this.producer = producer;
        this.release = release;
    }

    @Override
    public PartWriter<?> writer() {
        return this;
    }

    @Override
    public int chunkRows() {
        return 1 << 13;
    }

    @Override
    public long chunkBytes() {
        return 2L << 20;
    }

    @Override
    public List<ProducerRecord<byte[], byte[]>> encode(List<Block> chunk) {
        return chunk.stream()
                .flatMap(block -> columns.messages(topic.name(), block).stream())
                .toList();
    }

    @Override
    public Flux<WriteResult> append(List<ProducerRecord<byte[], byte[]>> messages) {
        return call(() -> {
                    producer.send(messages);
                    rows.addAndGet(messages.size());
                    bytes.addAndGet(messages.stream()
                            .mapToLong(message -> sizeOf(message.key()) + sizeOf(message.value()))
                            .sum());
                })
                .thenMany(Flux.empty());
    }

    private static long sizeOf(byte @Nullable [] part) {
        return part == null ? 0 : part.length;
    }

    @Override
    public Flux<WriteResult> finish() {
        return call(producer::flush)
                .then(Mono.fromSupplier(() -> new WriteResult("topic " + topic.name(), rows.get(), bytes.get())))
                .filter(result -> result.rows() > 0)
                .flux();
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        return settle(() -> {
            try {
                producer.sendMarker();
            } catch (KafkaException e) {
                throw refusal(e);
            }
            producer.commit();
        });
    }

    /** No commit has been asked for, so nothing is published even if the abort fails. */
    private CommitRefusedException refusal(KafkaException cause) {
        CommitRefusedException refused = new CommitRefusedException(topic.cannotWrite(cause), cause);
        try {
            producer.abort();
        } catch (KafkaException | IllegalStateException e) {
            refused.addSuppressed(e);
        }
        return refused;
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return settle(producer::abort);
    }

    private Mono<Void> settle(Runnable outcome) {
        return call(outcome).doOnTerminate(release);
    }

    private Mono<Void> call(Runnable blocking) {
        return Mono.<Void>fromRunnable(blocking)
                .onErrorMap(KafkaException.class, error -> new WriteException(topic.cannotWrite(error), error));
    }
}
