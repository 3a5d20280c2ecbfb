package io.reactivedata.kafka;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A bounded part of a topic, whose offsets are fixed as it is opened. Rows come by partition, and then by offset. */
record RangeTable(Topic topic, String topicId, List<Range> ranges, Decoder decoder) implements Table {
    /** Each task connects anew, so it should have much to read. */
    private static final long TASK_OFFSETS = 250_000;

    /** Brokers do not tell the size of a range. */
    private static final long GUESSED_ROW_BYTES = 128;

    /** One fetch that is being parsed, and the next. */
    private static final long READER_BYTES = 6 << 20;

    @Override
    public Schema schema() {
        return decoder.schema();
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        return Mono.fromSupplier(() -> ranges.stream()
                .flatMap(range -> range.cut(TASK_OFFSETS))
                .<ReadTask>map(range -> new Task(topicId, range, decoder, request.columns(), request.origins()))
                .toList());
    }

    @Override
    public List<InputVersion> inputVersions() {
        return ranges.stream()
                .map(range -> new InputVersion(
                        topic.nameOf(range.partition()), -1, topicId + ":" + range.from() + "-" + range.to()))
                .toList();
    }

    private record Task(String topicId, Range range, Decoder decoder, Schema columns, boolean origins)
            implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.about(range.size(), range.size() * GUESSED_ROW_BYTES)
                    .withReaderBytes(READER_BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return RangeReader.batches(decoder.topic(), topicId, List.of(range))
                    .concatMap(batch -> decoder.decode(batch, columns, origins, context), 0);
        }
    }
}
