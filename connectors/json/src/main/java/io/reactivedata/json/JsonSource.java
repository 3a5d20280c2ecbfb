package io.reactivedata.json;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.TypedTextSource;
import io.reactivedata.text.internal.Inspection;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.TextOptions;
import java.io.IOException;

/** A source of JSON files. What no option sets is guessed. See {@link Json#source}. */
public final class JsonSource extends TypedTextSource<JsonSource> {
    private static final long serialVersionUID = 1;

    /** Types and columns are walked by recursion, which must fit a worker's stack. */
    private static final int MOST_DEPTH = 250;

    private final ReadOptions options;

    JsonSource(FileSourceOptions files, TextOptions text, ReadOptions options) {
        super(files, text);
        this.options = options;
    }

    /** Sets how rows are arranged, instead of guessing it for each file. */
    public JsonSource layout(JsonLayout layout) {
        return with(new ReadOptions(requireNonNull(layout, "layout"), options.maxDepth(), options.maxStructFields()));
    }

    /** Sets how deep objects and arrays may nest, counting the row itself. The default is 100, and the most is 250. */
    public JsonSource maxDepth(int depth) {
        if (depth < 1 || depth > MOST_DEPTH) {
            throw new IllegalArgumentException(
                    "Cannot set maxDepth to " + depth + ": it must be from 1 to " + MOST_DEPTH);
        }
        return with(new ReadOptions(options.layout(), depth, options.maxStructFields()));
    }

    /** Sets how many different keys a nested object may have and be a struct, not a map. The default is 1,000. */
    public JsonSource maxStructFields(int fields) {
        if (fields < 0) {
            throw new IllegalArgumentException("Cannot set maxStructFields to " + fields + ": it must be at least 0");
        }
        return with(new ReadOptions(options.layout(), options.maxDepth(), fields));
    }

    /**
     * Returns a reader of JSON Lines that arrive in batches, for a connector that fetches them itself. It has these
     * options, and infers its columns from a sample, which the path names in errors.
     */
    public JsonBatches batches(byte[] sample, OpenRequest request) throws IOException {
        return new JsonInspection(textOptions(), layout(JsonLayout.LINES).options, request)
                .batches(Probe.ofBatch(fileOptions().toString(), sample, textOptions()));
    }

    private JsonSource with(ReadOptions changed) {
        return new JsonSource(fileOptions(), textOptions(), changed);
    }

    @Override
    protected JsonSource withOptions(FileSourceOptions files, TextOptions text) {
        return new JsonSource(files, text, options);
    }

    @Override
    protected Inspection<?> inspection(OpenRequest request) {
        return new JsonInspection(textOptions(), options, request);
    }

    @Override
    public Description describe() {
        return JsonConnector.describe(textOptions().describe(fileOptions().describe(JsonConnector.NAME)), options);
    }

    @Override
    public String toString() {
        return "Json(" + fileOptions() + ")";
    }
}
