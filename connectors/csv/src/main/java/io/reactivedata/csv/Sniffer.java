package io.reactivedata.csv;

import io.reactivedata.block.Schema;
import io.reactivedata.block.internal.Utf8;
import io.reactivedata.csv.HeadRecord.Cell;
import io.reactivedata.error.ReadException;
import io.reactivedata.text.internal.LineBreaks;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.TextPosition;
import io.reactivedata.text.internal.value.LenientUtf8;
import io.reactivedata.text.internal.value.ValueFormat;
import io.reactivedata.text.internal.value.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the layout of one file from its first records, as far as the options leave it open. */
final class Sniffer {
    /** Of two that explain a file equally well, the earlier is less likely to be mere punctuation. */
    private static final String DELIMITERS = "\t|;,";

    private static final Pattern SEP_LINE =
            Pattern.compile("\"?sep=([\\x00-\\x7f&&[^\"]])\"?", Pattern.CASE_INSENSITIVE);
    private static final int LONGEST_SEP_LINE = 7;
    private static final int QUICK_RECORDS = 16;
    private static final int THOROUGH_RECORDS = 200;

    private final Probe probe;
    private final TextOptions text;
    private final ReadOptions options;
    private final List<Dialect> candidates = new ArrayList<>();
    private boolean guessesDelimiter;
    private TextPosition top = TextPosition.START;

    private Sniffer(Probe probe, TextOptions text, ReadOptions options) {
        this.probe = probe;
        this.text = text;
        this.options = options;
    }

    static Layout layoutOf(Probe probe, TextOptions text, ReadOptions options) throws IOException {
        return new Sniffer(probe, text, options).layout();
    }

    private Layout layout() throws IOException {
        readPreamble();
        Head head = bestHead(QUICK_RECORDS);
        if (head != null && !head.isPlain()) {
            head = bestHead(THOROUGH_RECORDS);
        }
        if (head == null) {
            return new Layout(candidates.get(0), List.of(), top);
        }
        HeadRecord first = head.first();
        if (first.isMalformed()) {
            throw error(
                    first, "its quotes do not pair up. Set quote, escape or noQuotes(), or skipLines to pass over it");
        }
        boolean header = hasHeader(head);
        if (header && !probe.allowsWindows1252()) {
            requireDecodable(first);
        }
        // Where no delimiter splits the first line, the others are punctuation.
        Dialect dialect = first.width() == 1 && guessesDelimiter ? options.dialect(',') : head.dialect();
        return new Layout(dialect, names(first, header), header ? first.end() : first.start());
    }

    /** Passes the lines that the user skips and Excel's sep= line, and settles which delimiters are worth a try. */
    private void readPreamble() throws IOException {
        try (TextBuffer lines = probe.open(top)) {
            Integer announced = lines.hasRecord() ? announcedDelimiter(lines) : null;
            int skipped = Math.max(announced == null ? 0 : 1, options.skipLines == null ? 0 : options.skipLines);
            while (lines.hasRecord() && lines.linesRead() < skipped) {
                lines.skipLine();
            }
            top = new TextPosition(lines.offset(), 1 + lines.linesRead());
            Integer known = options.delimiter == null ? announced : options.delimiter;
            guessesDelimiter = known == null;
            if (known != null) {
                candidates.add(options.dialect(known));
            } else {
                chooseCandidates(lines);
            }
        }
    }

    private static @Nullable Integer announcedDelimiter(TextBuffer lines) {
        int end = LineBreaks.find(lines.data(), 0, lines.limit());
        Matcher line = SEP_LINE.matcher(end <= LONGEST_SEP_LINE ? LenientUtf8.decode(lines.data(), 0, end) : "");
        return line.matches() ? Integer.valueOf(line.group(1).charAt(0)) : null;
    }

    private void chooseCandidates(TextBuffer lines) throws IOException {
        if (lines.position() > 0) {
            lines.fill();
        }
        for (int i = 0; i < DELIMITERS.length(); i++) {
            byte delimiter = (byte) DELIMITERS.charAt(i);
            int found = Words.indexOfEither(lines.data(), lines.position(), lines.limit(), delimiter, delimiter);
            if (found < lines.limit() && delimiter != options.quote) {
                candidates.add(options.dialect(delimiter));
            }
        }
        if (candidates.isEmpty()) {
            candidates.add(options.dialect(','));
        }
    }

    /** Returns null if there are no records. */
    private @Nullable Head bestHead(int records) throws IOException {
        List<Head> heads = new ArrayList<>();
        List<ReadException> refusals = new ArrayList<>();
        for (Dialect candidate : candidates) {
            try {
                Optional.ofNullable(refinedHead(candidate, records)).ifPresent(heads::add);
            } catch (ReadException e) {
                // Under a wrong delimiter, a closing quote may open a field that passes any limit.
                refusals.add(e);
            }
        }
        Head best = heads.stream().max(Head.BY_MERIT).orElse(null);
        if (!refusals.isEmpty() && (best == null || !best.isTable())) {
            throw refusals.get(0);
        }
        return best;
    }

    /** Tries a backslash where doubled quotes do not work, and trimming where the delimiters have spaces. */
    private @Nullable Head refinedHead(Dialect dialect, int records) throws IOException {
        Head head = head(dialect, records);
        if (head != null && options.escape == null && head.malformed() > 0) {
            Head escaped = head(dialect.withEscape('\\'), records);
            head = escaped != null && escaped.malformed() == 0 ? escaped : head;
        }
        if (head != null && options.trims == null && head.first().spaced()) {
            Head trimmed = head(head.dialect().withTrimming(), records);
            head = trimmed != null && trimmed.isSpaced() ? trimmed : head;
        }
        return head;
    }

    private @Nullable Head head(Dialect dialect, int count) throws IOException {
        ValueFormat format = options.valueFormat(text, dialect);
        try (TextBuffer lines = probe.open(top)) {
            List<HeadRecord> records =
                    new HeadReader(lines, dialect, format, options.nullWords, text.maxColumns()).read(count);
            boolean mayHaveTitles = options.skipLines == null && !Boolean.FALSE.equals(options.header);
            return records.isEmpty() ? null : new Head(dialect, records, mayHaveTitles);
        }
    }

    private boolean hasHeader(Head head) {
        if (options.header != null) {
            return options.header;
        }
        List<String> cells = head.first().cells().stream().map(Cell::text).toList();
        Schema schema = text.schema();
        if (options.columnNames != null) {
            // Whoever names the columns most likely has a file without names.
            return cells.equals(options.columnNames) || head.namesTypedColumn();
        }
        return (schema != null && cells.containsAll(schema.names())) || head.hasHeader();
    }

    private List<String> names(HeadRecord first, boolean header) {
        Schema schema = text.schema();
        List<String> given =
                options.columnNames == null && !header && schema != null ? schema.names() : options.columnNames;
        if (given == null) {
            return ColumnNames.unique(first.cells().stream()
                    .map(cell -> header ? cell.text() : "")
                    .toList());
        }
        if (!first.fitsUnder(given.size())) {
            throw error(
                    first,
                    "it has " + RowBatch.fields(first.width()) + ", but " + given.size()
                            + (given.size() == 1 ? " column is" : " columns are")
                            + " named. Set columnNames, header or delimiter to match the file");
        }
        return given;
    }

    private void requireDecodable(HeadRecord header) throws IOException {
        try (TextBuffer line = probe.open(header.start())) {
            int end = line.loadLine();
            if (!Utf8.isValid(line.data(), line.position(), end)) {
                throw error(header, "the header " + TextBuffer.NOT_UTF_8);
            }
        }
    }

    private ReadException error(HeadRecord record, String reason) {
        return new ReadException(
                "Cannot read " + probe.name() + ", line " + record.start().line() + ": " + reason);
    }
}
