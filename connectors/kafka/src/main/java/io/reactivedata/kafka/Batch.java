package io.reactivedata.kafka;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/**
 * Consecutive messages of one partition, as they were fetched.
 *
 * @param messages none if the range holds only the markers of transactions, or what those aborted
 * @param bytes the size of their keys, values and headers
 */
record Batch(Range range, List<ConsumerRecord<byte[], byte[]>> messages, long bytes) {
    private static final long MOST_BYTES = 1 << 20;

    /** What the client's objects take for each message. */
    private static final long OVERHEAD = 160;

    /** Returns the part of a poll that lies in a range, in batches that cover the range without a gap. */
    static List<Batch> cut(Range range, List<ConsumerRecord<byte[], byte[]>> polled) {
        List<Batch> batches = new ArrayList<>();
        long from = range.from();
        long bytes = 0;
        int first = 0;
        int end = 0;
        for (; end < polled.size() && polled.get(end).offset() < range.to(); end++) {
            if (bytes >= MOST_BYTES) {
                long to = polled.get(end).offset();
                batches.add(new Batch(new Range(range.partition(), from, to), polled.subList(first, end), bytes));
                from = to;
                first = end;
                bytes = 0;
            }
            bytes += sizeOf(polled.get(end));
        }
        batches.add(new Batch(new Range(range.partition(), from, range.to()), polled.subList(first, end), bytes));
        return batches;
    }

    private static long sizeOf(ConsumerRecord<byte[], byte[]> message) {
        long bytes = (long) Math.max(0, message.serializedKeySize()) + Math.max(0, message.serializedValueSize());
        for (Header header : message.headers().toArray()) {
            bytes += header.key().length() + (header.value() == null ? 0L : header.value().length);
        }
        return bytes;
    }

    long heapBytes() {
        return bytes + OVERHEAD * (messages.size() + 1);
    }
}
