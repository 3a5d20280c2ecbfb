package io.reactivedata.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.WriteException;
import io.reactivedata.json.JsonMessages;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** The columns from which a sink takes the parts of a message. Without one for the value, that is the row as JSON. */
record MessageColumns(
        @Nullable String key,
        @Nullable String value,
        @Nullable String headers,
        @Nullable String timestamp) implements Serializable {
    static final MessageColumns NONE = new MessageColumns(null, null, null, null);

    void check(Schema schema) {
        require(schema, key, "key", "a type that is not nested", type -> !type.isNested());
        require(schema, value, "value", "strings or binary", MessageColumns::isBytes);
        require(
                schema,
                headers,
                "headers",
                KafkaMetadata.HEADERS.type().toString(),
                KafkaMetadata.HEADERS.type()::sameShape);
        require(schema, timestamp, "timestamp", "instants", type -> type.kind() == DataKind.INSTANT);
        if (value == null) {
            JsonMessages.requirePrintable(inJson(schema));
        }
    }

    private static void require(
            Schema schema, @Nullable String column, String part, String needed, Predicate<DataType> fits) {
        if (column != null && !fits.test(schema.field(column).type())) {
            throw new SchemaException("Cannot take a message's " + part + " from column '" + column + "' of "
                    + schema.field(column).type() + ": it takes " + needed);
        }
    }

    private static boolean isBytes(DataType type) {
        return type.kind() == DataKind.STRING || type.kind() == DataKind.BINARY;
    }

    /** Metadata such as {@code _key} goes back to where a source took it from, and not into the value as well. */
    private Schema inJson(Schema schema) {
        List<@Nullable String> parts = Arrays.asList(key, headers, timestamp);
        return schema.select(schema.names().stream()
                .filter(name -> !(name.startsWith("_") && parts.contains(name)))
                .toList());
    }

    List<ProducerRecord<byte[], byte[]>> messages(String topic, Block block) {
        Schema printed = inJson(block.schema());
        List<byte[]> objects = value != null
                ? List.of()
                : JsonMessages.print(Block.of(
                        printed,
                        block.rowCount(),
                        printed.names().stream().map(block::column).toList()));
        List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>(block.rowCount());
        for (int i = 0; i < block.rowCount(); i++) {
            Row row = block.row(i);
            messages.add(new ProducerRecord<>(
                    topic,
                    null,
                    millisOf(row),
                    bytesOf(row, key),
                    value == null ? objects.get(i) : bytesOf(row, value),
                    headersOf(row)));
        }
        return messages;
    }

    private static byte @Nullable [] bytesOf(Row row, @Nullable String column) {
        Object cell = column == null ? null : row.get(column);
        if (column == null || cell == null) {
            return null;
        } else if (cell instanceof byte[] bytes) {
            return bytes;
        }
        return (cell instanceof String text ? text : row.getText(row.schema().positionOf(column))).getBytes(UTF_8);
    }

    private @Nullable Long millisOf(Row row) {
        Instant time = timestamp == null ? null : row.getInstant(timestamp);
        if (time != null && time.isBefore(Instant.EPOCH)) {
            throw new WriteException("Cannot give a message the timestamp " + time + " of column '" + timestamp
                    + "': Kafka has none before 1970");
        }
        return time == null ? null : time.toEpochMilli();
    }

    private List<Header> headersOf(Row row) {
        List<?> pairs = headers == null ? null : row.getList(headers);
        return pairs == null ? List.of() : pairs.stream().map(this::headerOf).toList();
    }

    private Header headerOf(@Nullable Object pair) {
        if (pair instanceof Row header && !header.isNull("key")) {
            return new RecordHeader(header.getString("key"), header.getBytes("value"));
        }
        throw new WriteException("Cannot send a header of column '" + headers + "': it has no key");
    }
}
