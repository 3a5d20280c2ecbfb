package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.ReadException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A topic without an end, as one run sees it. */
final class TopicStream implements StreamTable {
    private final Topic topic;
    private final String topicId;
    private final Extent extent;
    private final Decoder decoder;
    private volatile @Nullable Follower follower;

    TopicStream(Topic topic, String topicId, Extent extent, Decoder decoder) {
        this.topic = topic;
        this.topicId = topicId;
        this.extent = extent;
        this.decoder = decoder;
    }

    @Override
    public Schema schema() {
        return decoder.schema();
    }

    @Override
    public Flux<Increment> follow(ScanRequest request, Map<String, String> position) {
        String id = Position.topicId(position).orElse(topicId);
        return Flux.defer(() -> {
                    Map<Integer, Long> counts = new HashMap<>();
                    return Flux.using(
                                    () -> startFollowing(id, Position.offsets(position)),
                                    Follower::news,
                                    Follower::close)
                            .map(news -> news.batch() == null
                                    ? Increment.skipTo(Position.of(id, news.starts()))
                                    : increment(id, news.batch(), counts, request));
                })
                .onErrorMap(KafkaException.class, topic::readFailure);
    }

    private Follower startFollowing(String id, Map<Integer, Long> reached) {
        Follower started = new Follower(topic, id, extent, reached);
        follower = started;
        started.start();
        return started;
    }

    @Override
    public Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to) {
        String id = Position.topicId(to).orElse(topicId);
        List<Range> ranges = Range.between(Position.offsets(from), Position.offsets(to));
        return Flux.defer(() -> {
            Map<Integer, Long> counts = new HashMap<>();
            return RangeReader.batches(topic, id, ranges)
                    .map(batch -> increment(id, batch, counts, request))
                    .concatWith(Mono.fromRunnable(() -> ranges.forEach(range -> requireWhole(
                            range,
                            counts.getOrDefault(range.partition(), 0L),
                            Position.count(to, range.partition()) - Position.count(from, range.partition())))));
        });
    }

    private void requireWhole(Range range, long found, long expected) {
        if (found != expected) {
            throw new ReadException("Cannot replay " + topic.nameOf(range.partition()) + " from offset " + range.from()
                    + " to " + range.to()
                    + ": its count of messages was " + expected + " and is " + found
                    + ", as happens when a topic is compacted."
                    + " Discard the job's checkpoint to start over");
        }
    }

    /** @param counts the messages so far by partition, to which the batch's are added */
    private Increment increment(String id, Batch batch, Map<Integer, Long> counts, ScanRequest request) {
        Range range = batch.range();
        long rows = batch.messages().size();
        long count = counts.merge(range.partition(), rows, Long::sum);
        return new Increment(
                rows == 0 ? List.of() : List.of(new Parse(batch, decoder, request)),
                Position.of(id, range.partition(), range.from(), count - rows),
                Position.of(id, range.partition(), range.to(), count),
                range.partition());
    }

    @Override
    public Mono<Void> acknowledge(Map<String, String> reached) {
        return Mono.defer(() -> requireNonNull(follower).acknowledge(Position.offsets(reached)))
                .onErrorMap(KafkaException.class, topic::readFailure);
    }

    private record Parse(Batch batch, Decoder decoder, ScanRequest request) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.about(batch.messages().size(), batch.bytes()).withReaderBytes(batch.heapBytes());
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return decoder.decode(batch, request.columns(), request.origins(), context);
        }
    }
}
