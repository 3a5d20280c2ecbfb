package io.reactivedata.json;

import io.reactivedata.block.Schema;
import io.reactivedata.error.ReadException;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.RecordSyntax;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextExtent;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.TextPosition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonFactory;

/** Looks at the rows of one input, for their layout and their shape. */
final class Sampler {
    /** The layout of an input, and where its rows are. */
    record Sampled(JsonLayout layout, TextExtent extent) {}

    /** Each costs a look ahead, and a file with more is just broken. */
    private static final int MOST_SUSPECTS = 3;

    private final Probe probe;
    private final TextOptions text;
    private final ReadOptions options;
    private final JsonFactory factory;
    private final boolean rejectsBadRows;

    private final Set<String> statedKeys = new HashSet<>();
    private JsonLayout layout = JsonLayout.LINES;
    private Shape shape;
    private long goodRows;
    private @Nullable ReadException firstFault;
    /** Where the lines start that hold the beginning of an object and not its end. */
    private final List<Long> unclosedLines = new ArrayList<>();

    Sampler(Probe probe, TextOptions text, ReadOptions options, JsonFactory factory, boolean rejectsBadRows) {
        this.probe = probe;
        this.text = text;
        this.options = options;
        this.factory = factory;
        this.rejectsBadRows = rejectsBadRows;
        shape = Shape.ofRows(text, options);
    }

    Shape shape() {
        return shape;
    }

    /** Returns the columns of a given schema that some row had a key for. */
    Set<String> statedKeys() {
        return statedKeys;
    }

    Sampled sample() throws IOException {
        JsonLayout stated = options.layout();
        Sampled sampled = sampleAs(stated == null ? layoutOfStart() : stated);
        if (stated == null && layout == JsonLayout.LINES && someRowSpansLines()) {
            sampled = sampleAs(JsonLayout.MULTILINE);
        }
        // With some good rows there is a schema, and the read reports the others when it reaches them.
        if (goodRows == 0 && firstFault != null && !rejectsBadRows) {
            throw firstFault;
        }
        return sampled;
    }

    /** Takes text for JSON Lines, unless it starts with an array, or with an object that is open when its line ends. */
    private JsonLayout layoutOfStart() throws IOException {
        try (TextBuffer head = probe.open(TextPosition.START)) {
            Records records = new Records(head, JsonLayout.LINES);
            if (!records.next()) {
                return JsonLayout.LINES;
            } else if (head.data()[head.position()] == '[') {
                return JsonLayout.MULTILINE;
            } else if (records.frame() != Records.Frame.UNCLOSED) {
                return JsonLayout.LINES;
            }
            records.pass();
            // If another object starts next, the first may just be cut off.
            return records.next() && head.data()[head.position()] != '{' ? JsonLayout.MULTILINE : JsonLayout.LINES;
        }
    }

    private boolean someRowSpansLines() throws IOException {
        for (long offset : unclosedLines) {
            try (TextBuffer rest = probe.open(new TextPosition(offset, 1));
                    Tokens tokens = new Tokens(factory)) {
                Records records = new Records(rest, JsonLayout.MULTILINE);
                if (records.next()) {
                    tokens.read(rest, records, tokens::skipValue);
                    return true;
                }
            } catch (BadJson | ReadException e) {
                // It is a broken line, which the read will report.
            }
        }
        return false;
    }

    private Sampled sampleAs(JsonLayout assumed) throws IOException {
        layout = assumed;
        shape = Shape.ofRows(text, options);
        goodRows = 0;
        firstFault = null;
        RecordSyntax syntax = layout == JsonLayout.LINES ? RecordSyntax.LINES : RecordSyntax.NO_LINES;
        TextExtent extent = text.schema() == null
                ? probe.sample(TextPosition.START, syntax, this::read)
                : probe.glance(TextPosition.START, syntax, this::read);
        return new Sampled(layout, extent);
    }

    private long read(TextBuffer sample) throws IOException {
        Records records = new Records(sample, layout);
        long rows = 0;
        try (Tokens tokens = new Tokens(factory)) {
            for (; records.next() && sample.ownsPosition(); rows++) {
                try {
                    addRow(sample, records, tokens);
                    goodRows++;
                } catch (BadJson e) {
                    noteFault(sample, records, e);
                    if (layout == JsonLayout.MULTILINE && tokens.wasMalformed()) {
                        break;
                    }
                }
                records.pass();
            }
        }
        return rows;
    }

    private void addRow(TextBuffer sample, Records records, Tokens tokens) throws IOException, BadJson {
        Schema given = text.schema();
        if (given != null) {
            tokens.read(sample, records, () -> noteKeys(tokens, given));
            return;
        }
        // The start of a row that will be set aside must not add a column or change a type.
        if (rejectsBadRows) {
            tokens.read(sample, records, tokens::skipValue);
        }
        tokens.read(sample, records, () -> shape.add(JsonToken.START_OBJECT, tokens));
    }

    private void noteKeys(Tokens tokens, Schema given) {
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            if (given.contains(key)) {
                statedKeys.add(key);
            }
            tokens.next();
            tokens.skipValue();
        }
    }

    private void noteFault(TextBuffer sample, Records records, BadJson fault) throws IOException {
        if (shape.isTooWide()) {
            throw sample.error(sample.linesRead(), shape.tooWideReason());
        }
        if (firstFault == null && goodRows == 0) {
            firstFault = sample.error(sample.linesRead() + fault.linesIn(), fault.flaw());
        }
        if (layout == JsonLayout.LINES
                && unclosedLines.size() < MOST_SUSPECTS
                && records.frame() == Records.Frame.UNCLOSED) {
            unclosedLines.add(sample.offset());
        }
    }
}
