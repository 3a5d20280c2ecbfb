package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.error.RowFault;
import io.reactivedata.error.SchemaException;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.value.ByteText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads and writes messages that are one JSON object each, for connectors to queues. How a message is read depends on the
 * schema alone and not on the sample behind it, so a later run that is told the schema gives the same rows.
 */
public final class JsonMessages implements Serializable {
    private static final long serialVersionUID = 1;
    private static final JsonFactory FACTORY = Tokens.factory(ReadOptions.DEFAULT.maxDepth());

    private final Schema schema;
    private final boolean ignoresNewKeys;

    /** Reads messages under a schema. A key that it lacks is either ignored or a fault. */
    public JsonMessages(Schema schema, boolean ignoresNewKeys) {
        this.schema = schema;
        this.ignoresNewKeys = ignoresNewKeys;
    }

    /** Returns a schema that holds the well-formed messages of a sample, if there are any. */
    public static Optional<Schema> infer(List<byte[]> sample, OpenRequest request) {
        Shape shape = Shape.ofRows(TextOptions.DEFAULT, ReadOptions.DEFAULT);
        try (Tokens tokens = new Tokens(FACTORY)) {
            for (byte[] message : sample) {
                try {
                    // The start of a malformed message must not add a column or change a type.
                    tokens.read(message, tokens::skipValue);
                    tokens.read(message, () -> shape.add(JsonToken.START_OBJECT, tokens));
                } catch (BadJson e) {
                    if (shape.isTooWide()) {
                        throw new SchemaException(
                                "Cannot infer the columns of messages with so many keys: give a schema", e);
                    }
                }
            }
        }
        List<SchemaField> fields = new ArrayList<>();
        shape.fields()
                .forEach((key, values) -> fields.add(SchemaField.of(
                        key, values.type(request.expectedType().apply(key).orElse(null)))));
        return fields.isEmpty() ? Optional.empty() : Optional.of(Schema.of(fields));
    }

    /** Throws a {@link SchemaException} if JSON cannot hold these columns. */
    public static void requirePrintable(Schema schema) {
        JsonPrinters.requirePrintable(schema);
    }

    /** Returns a message for each row. */
    public static List<byte[]> print(Block rows) {
        ByteText lines = new ByteText(1 << 12);
        JsonPrinters.printLines(rows, lines);
        List<byte[]> messages = new ArrayList<>(rows.rowCount());
        byte[] text = lines.data();
        int start = 0;
        for (int at = 0; at < lines.length(); at++) {
            if (text[at] == '\n') {
                messages.add(Arrays.copyOfRange(text, start, at));
                start = at + 1;
            }
        }
        return messages;
    }

    /** Starts a block of some of the schema's columns. */
    public Parser parser(Schema wanted, int expectedRows) {
        return new Parser(this, wanted, expectedRows);
    }

    /** Makes one block, on one thread. */
    public static final class Parser implements AutoCloseable {
        /** After so many messages in a run that were not plain, only one in so many is tried as such. */
        private static final int PATIENCE = 32;

        private final Tokens tokens = new Tokens(FACTORY);
        private final Cells cells = new Cells(TextOptions.DEFAULT.maxRowBytes());
        private final Schema wanted;
        private final int width;
        private final StructBuilder rows;
        private final ObjectReader objects;
        private final PlainRows plainRows;
        private byte[] padded = {};
        private int notPlain;

        private Parser(JsonMessages format, Schema wanted, int expectedRows) {
            this.wanted = wanted;
            Origin origin = format.ignoresNewKeys ? Origin.OPTION : Origin.RECORD;
            List<ObjectReader.Member> members = format.schema.fields().stream()
                    .map(field -> new JsonColumn(field, origin).member(wanted, TextOptions.DEFAULT, cells))
                    .toList();
            DataType type = DataType.struct(wanted);
            width = Cells.width(type);
            rows = (StructBuilder) ColumnBuilder.of(type, Math.min(expectedRows, (1 << 18) / width));
            objects = new ObjectReader(
                    members, format.ignoresNewKeys ? ObjectReader.NewKeys.IGNORED : JsonReader::newColumn);
            plainRows = new PlainRows(members, JsonLayout.MULTILINE);
            plainRows.startBlock(rows);
        }

        /** Adds a message as a row and returns null, or adds nothing and returns what is wrong with it. */
        public @Nullable RowFault append(byte[] message) {
            if (appendPlain(message)) {
                return null;
            }
            int before = rows.size();
            try {
                cells.startRow();
                tokens.read(message, () -> objects.read(tokens, rows));
                return null;
            } catch (BadJson e) {
                rows.truncate(before);
                return RowFault.inColumn(e.flaw().column(), e.flaw().problem());
            }
        }

        private boolean appendPlain(byte[] message) {
            if (notPlain < PATIENCE || notPlain % PATIENCE == 0) {
                if (padded.length - TextBuffer.PADDING <= message.length) {
                    padded = new byte[2 * (message.length + TextBuffer.PADDING)];
                }
                System.arraycopy(message, 0, padded, 0, message.length);
                padded[message.length] = '\n';
                if (plainRows.append(padded, 0, message.length + 1) == message.length) {
                    rows.endStruct();
                    notPlain = 0;
                    return true;
                }
                rows.truncate(rows.size());
            }
            notPlain++;
            return false;
        }

        /** Returns the room that the rows take besides their text, which is no measure of missing keys. */
        public long slotBytes() {
            return (cells.count() + (long) width * rows.size()) * Long.BYTES;
        }

        public Block finish() {
            return Block.of(wanted, rows.size(), rows.build().fields());
        }

        @Override
        public void close() {
            tokens.close();
        }
    }
}
