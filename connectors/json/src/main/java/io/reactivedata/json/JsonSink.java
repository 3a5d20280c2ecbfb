package io.reactivedata.json;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileSink;
import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.files.FileSource;
import io.reactivedata.text.TextCompression;
import io.reactivedata.text.internal.TextEncoder;
import java.util.List;
import java.util.stream.Stream;

/** A sink of JSON Lines in UTF-8. See {@link Json#sink}. */
public final class JsonSink extends FileSink<JsonSink> {
    private static final long serialVersionUID = 1;

    private final TextCompression compression;

    JsonSink(FileSinkOptions files, TextCompression compression) {
        super(files);
        this.compression = compression;
    }

    /** Sets the compression. By default there is none, unless the path ends with {@code .gz} or {@code .zst}. */
    public JsonSink compression(TextCompression newCompression) {
        return new JsonSink(fileOptions(), requireNonNull(newCompression, "compression"));
    }

    @Override
    protected JsonSink withFileOptions(FileSinkOptions changed) {
        return new JsonSink(changed, compression);
    }

    @Override
    protected String extension() {
        return ".jsonl" + compression.extension();
    }

    @Override
    protected boolean isDataFile(String name) {
        return Stream.of(".jsonl", ".ndjson", ".json").anyMatch(extension -> TextEncoder.hasExtension(name, extension));
    }

    @Override
    protected FileEncoder<?> encoder(Schema schema) {
        JsonPrinters.requirePrintable(schema);
        return new TextEncoder(compression, new byte[0], JsonPrinters::printLines);
    }

    @Override
    protected FileSource<?> source(String path) {
        return Json.source(List.of(path));
    }

    @Override
    public Description describe() {
        return JsonConnector.describe(fileOptions().describe(JsonConnector.NAME), compression);
    }

    @Override
    public String toString() {
        return "Json(" + fileOptions() + ")";
    }
}
