package io.reactivedata.text.internal;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.Options;
import io.reactivedata.text.internal.value.ValueFormat;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options that text sources share. Only a fresh copy is ever changed. */
public final class TextOptions implements Serializable, Cloneable {
    public static final TextOptions DEFAULT = new TextOptions();

    private static final long serialVersionUID = 1;
    private static final int MOST_ROW_BYTES = 1 << 30;

    private @Nullable String encoding;
    private int maxRowBytes = 32 << 20;
    private long maxDecompressedBytes = 1L << 40;
    private int maxColumns = 100_000;
    private long pieceBytes;
    private @Nullable Schema schema;
    private Map<String, DataType> columnTypes = Map.of();
    private boolean infersFromAllRows;
    private ValueFormat format = ValueFormat.PLAIN;

    private TextOptions() {}

    /** Reads back what {@link #describe} wrote for a format without types. */
    public static TextOptions from(Options options) {
        return options.on(DEFAULT)
                .set("encoding", String.class, (text, name) -> text.withEncoding(charset(name)))
                .set("maxRowBytes", Integer.class, TextOptions::withMaxRowBytes)
                .set("maxDecompressedBytes", Long.class, TextOptions::withMaxDecompressedBytes)
                .set("pieceBytes", Long.class, TextOptions::withPieceBytes)
                .done();
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot use the encoding '" + name + "': this JVM does not know it", e);
        }
    }

    /** Reads back what {@link #describe} wrote for a format whose columns have types. */
    public static TextOptions typedFrom(Options options) {
        ValueFormat format = options.on(ValueFormat.PLAIN)
                .set("datePattern", String.class, ValueFormat::withDatePattern)
                .set("timestampPattern", String.class, ValueFormat::withTimestampPattern)
                .set("timeZone", String.class, (plain, zone) -> plain.withZone(ZoneId.of(zone)))
                .done();
        TextOptions text = from(options).withFormat(format);
        for (SchemaField column :
                options.get("columnTypes", Schema.class, Schema.of()).fields()) {
            text = text.withColumnType(column.name(), column.type());
        }
        return options.on(text)
                .set("schema", Schema.class, TextOptions::withSchema)
                .flag("inferFromAllRows", TextOptions::withInferenceFromAllRows)
                .set("maxColumns", Integer.class, TextOptions::withMaxColumns)
                .done();
    }

    /** Adds these options to the description of a source. */
    public Description describe(Description files) {
        // As a schema, the columns keep their order.
        Schema types = Schema.of(columnTypes.entrySet().stream()
                .map(column -> SchemaField.of(column.getKey(), column.getValue()))
                .toList());
        ZoneId zone = format.zone();
        return files.with("encoding", encoding)
                .with("maxRowBytes", maxRowBytes, DEFAULT.maxRowBytes)
                .with("maxDecompressedBytes", maxDecompressedBytes, DEFAULT.maxDecompressedBytes)
                .with("pieceBytes", pieceBytes, DEFAULT.pieceBytes)
                .with("datePattern", format.datePattern())
                .with("timestampPattern", format.timestampPattern())
                .with("timeZone", zone == null ? null : zone.getId())
                .with("columnTypes", types, Schema.of())
                .with("schema", schema)
                .flag("inferFromAllRows", infersFromAllRows)
                .with("maxColumns", maxColumns, DEFAULT.maxColumns);
    }

    @Nullable
    Charset encoding() {
        return encoding == null ? null : Charset.forName(encoding);
    }

    public int maxRowBytes() {
        return maxRowBytes;
    }

    long maxDecompressedBytes() {
        return maxDecompressedBytes;
    }

    public int maxColumns() {
        return maxColumns;
    }

    /** Returns the size that the user set, or 0. */
    long pieceBytes() {
        return pieceBytes;
    }

    public @Nullable Schema schema() {
        return schema;
    }

    public Map<String, DataType> columnTypes() {
        return columnTypes;
    }

    public boolean infersFromAllRows() {
        return infersFromAllRows;
    }

    /** Returns the user's patterns and zone. */
    public ValueFormat format() {
        return format;
    }

    public TextOptions withEncoding(Charset charset) {
        return with(copy -> copy.encoding = charset.name());
    }

    public TextOptions withMaxRowBytes(int bytes) {
        requireRange("maxRowBytes", bytes, MOST_ROW_BYTES);
        return with(copy -> copy.maxRowBytes = bytes);
    }

    public TextOptions withMaxDecompressedBytes(long bytes) {
        requireRange("maxDecompressedBytes", bytes, Long.MAX_VALUE);
        return with(copy -> copy.maxDecompressedBytes = bytes);
    }

    public TextOptions withMaxColumns(int columns) {
        requireRange("maxColumns", columns, MOST_ROW_BYTES);
        return with(copy -> copy.maxColumns = columns);
    }

    public TextOptions withPieceBytes(long bytes) {
        requireRange("pieceBytes", bytes, Long.MAX_VALUE);
        return with(copy -> copy.pieceBytes = bytes);
    }

    public TextOptions withSchema(Schema given) {
        return with(copy -> copy.schema = given);
    }

    public TextOptions withColumnType(String column, DataType type) {
        Map<String, DataType> types = new LinkedHashMap<>(columnTypes);
        types.put(requireNonNull(column, "column"), requireNonNull(type, "type"));
        return with(copy -> copy.columnTypes = Collections.unmodifiableMap(types));
    }

    public TextOptions withInferenceFromAllRows() {
        return with(copy -> copy.infersFromAllRows = true);
    }

    public TextOptions withFormat(ValueFormat changed) {
        return with(copy -> copy.format = changed);
    }

    private TextOptions with(Consumer<TextOptions> change) {
        try {
            TextOptions copy = (TextOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private static void requireRange(String option, long value, long most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException("Cannot set " + option + " to " + value + ": it must be "
                    + (value < 1 ? "at least 1" : "at most " + most));
        }
    }
}
