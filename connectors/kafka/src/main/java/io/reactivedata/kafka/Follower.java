package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The one thread that owns a stream's consumer. It fetches a little ahead, and beyond that pauses but keeps polling. */
final class Follower implements AutoCloseable {
    /** Either a batch, or the offsets at which the reading of some partitions starts. */
    record News(@Nullable Batch batch, Map<Integer, Long> starts) {
        long heapBytes() {
            return batch == null ? 0 : batch.heapBytes();
        }
    }

    static final long AHEAD_BYTES = 16 << 20;

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LEAVING = Duration.ofSeconds(5);

    private final String topicId;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicAdmin admin;
    private final Assignment assignment;
    private final Thread thread;
    private final Sinks.Many<News> queue = Sinks.many().unicast().onBackpressureBuffer();
    private final AtomicLong queuedBytes = new AtomicLong();

    /** For each partition, the offset after all that has been queued. */
    private final Map<Integer, Long> reached;

    private volatile boolean closed;

    Follower(Topic topic, String topicId, Extent extent, Map<Integer, Long> position) {
        this.topicId = topicId;
        reached = new HashMap<>(position);
        consumer = topic.cluster().newConsumer(extent.group());
        admin = new TopicAdmin(topic);
        assignment = extent.group() == null
                ? new AllPartitions(topic, extent.from(), consumer, admin, reached)
                : new GroupShare(topic, extent.from(), consumer, admin, reached);
        thread = new Thread(this::run, "reactive-data-kafka-" + topic.name());
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    Flux<News> news() {
        return queue.asFlux().doOnNext(taken -> {
            queuedBytes.addAndGet(-taken.heapBytes());
            LockSupport.unpark(thread);
        });
    }

    long queuedBytes() {
        return queuedBytes.get();
    }

    Mono<Void> acknowledge(Map<Integer, Long> offsets) {
        Mono<Void> stored = assignment.acknowledge(offsets);
        LockSupport.unpark(thread);
        return stored;
    }

    private void run() {
        Throwable cause = new CancellationException("The run has ended");
        try {
            follow();
        } catch (Throwable e) { // Whatever ends this thread must end the run, which would otherwise wait for ever.
            cause = closed ? cause : e;
        }
        assignment.end(cause);
        try (admin) {
            consumer.close(CloseOptions.timeout(assignment instanceof GroupShare ? LEAVING : Duration.ZERO));
        } catch (RuntimeException e) {
            cause.addSuppressed(e);
        }
        if (!closed) {
            Sinks.EmitResult unused = queue.tryEmitError(cause);
        }
    }

    private void follow() {
        long lastLook = System.nanoTime();
        look();
        while (!closed) {
            ConsumerRecords<byte[], byte[]> polled = poll();
            // A consumer goes by the topic's name, so nothing is passed on before the topic is known to be the same.
            if (!polled.nextOffsets().isEmpty() || System.nanoTime() - lastLook > LOOK_INTERVAL.toNanos()) {
                look();
                lastLook = System.nanoTime();
            }
            polled.nextOffsets().forEach((partition, next) -> {
                long from = requireNonNull(reached.put(partition.partition(), next.offset()));
                Batch.cut(new Range(partition.partition(), from, next.offset()), polled.records(partition))
                        .forEach(batch -> emit(new News(batch, Map.of())));
            });
            assignment.betweenPolls();
        }
    }

    private void look() {
        Map<Integer, Long> starts = assignment.cover(admin.verify(topicId));
        if (!starts.isEmpty()) {
            emit(new News(null, starts));
        }
    }

    private ConsumerRecords<byte[], byte[]> poll() {
        try {
            if (queuedBytes.get() >= AHEAD_BYTES) {
                LockSupport.parkNanos(POLL.toNanos());
            }
            if (queuedBytes.get() >= AHEAD_BYTES) {
                consumer.pause(consumer.assignment());
                return consumer.poll(Duration.ZERO);
            }
            consumer.resume(consumer.paused());
            return consumer.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            admin.verify(topicId);
            throw e;
        }
    }

    private void emit(News news) {
        queuedBytes.addAndGet(news.heapBytes());
        // The queue has no bound and one producer, so it refuses only after a cancel.
        if (queue.tryEmitNext(news).isFailure()) {
            closed = true;
        }
    }

    /** Waits for the consumer to leave its group, so that the next run gets the partitions at once. */
    @Override
    public void close() {
        closed = true;
        if (Thread.currentThread().equals(thread)) {
            return;
        }
        consumer.wakeup();
        admin.close();
        LockSupport.unpark(thread);
        try {
            thread.join(2 * LEAVING.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
