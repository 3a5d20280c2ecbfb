package io.reactivedata.text.internal;

import static io.reactivedata.text.internal.RecordSyntax.RECORD_START;

import io.reactivedata.files.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.LongStream;

/** One input while its format looks at it: its start, and samples of its records. */
public final class Probe {
    /** Inference reads all of an input up to this size. */
    private static final long READ_WHOLE_BYTES = 32 << 20;

    /** Of a larger input, it reads about this much. */
    private static final long SAMPLE_BYTES = 4 << 20;

    private static final int WINDOW_BYTES = 32 << 10;
    /** Each window of a far-away file is a request, so it has fewer and larger ones. */
    private static final int FAR_WINDOW_BYTES = 256 << 10;

    private static final int SMALLEST_SHARE = 4 << 10;
    private static final int GLANCE_BYTES = 16 << 10;
    private static final int SMALL_FILE_BYTES = 64 << 10;
    private static final int USUAL_EXPANSION = 5;
    private static final long ASSUMED_STREAM_BYTES = 64 << 20;

    /** Reads the records of one sample. */
    @FunctionalInterface
    public interface SampleReader {
        /** Takes records while there are any, and returns their number. Malformed ones are best left to the read. */
        long read(TextBuffer sample) throws IOException;
    }

    private final TextFile file;
    private final TextFile view;
    private final long budget;

    /** Looks at a file through a view of the same bytes, which may be cheaper to read again. */
    private Probe(RawInput input, RawInput viewed, long budget, TextOptions options) throws IOException {
        view = new TextFile(viewed, TextForm.detect(viewed, options), options);
        file = view.over(input);
        this.budget = budget;
    }

    /** Looks at one of the files of a source, given the size of them all. */
    public static Probe of(InputFile file, long totalBytes, TextOptions options) throws IOException {
        RawInput stored = new RawInput.Stored(file);
        RawInput viewed = file.size() <= SMALL_FILE_BYTES
                ? new RawInput.Loaded(file.path(), file.read(0, (int) file.size()))
                : stored;
        return new Probe(stored, viewed, budget(file.size(), totalBytes, options), options);
    }

    static Probe of(ReplayedStream stream, TextOptions options) throws IOException {
        return new Probe(stream.once(), stream.prefix(), SAMPLE_BYTES, options);
    }

    /** Looks at some of the records of an input that cannot be read twice. */
    public static Probe ofBatch(String name, byte[] records, TextOptions options) throws IOException {
        return of(new ReplayedStream(name, new ByteArrayInputStream(records)), options);
    }

    private static long budget(long fileBytes, long totalBytes, TextOptions options) {
        if (options.infersFromAllRows()) {
            return Long.MAX_VALUE / 2;
        }
        return totalBytes <= READ_WHOLE_BYTES
                ? READ_WHOLE_BYTES
                : Math.max(SMALLEST_SHARE, (long) ((double) fileBytes / (double) totalBytes * SAMPLE_BYTES));
    }

    /** Returns what errors call the input. */
    public String name() {
        return file.input().name();
    }

    /** See {@link TextBuffer#allowsWindows1252}. */
    public boolean allowsWindows1252() {
        return !file.form().stated();
    }

    /** Opens the text, to read a few lines. */
    public TextBuffer open(TextPosition at) throws IOException {
        return view.open(at.offset(), GLANCE_BYTES).within(Long.MAX_VALUE, at::line);
    }

    /** Has a few records read, only to estimate their number. */
    public TextExtent glance(TextPosition start, RecordSyntax syntax, SampleReader reader) throws IOException {
        Tally tally = new Tally(start, reader);
        tally.readHead(GLANCE_BYTES);
        return tally.extent(syntax);
    }

    /** Has all records read, or else this input's share of samples, which are spread from its first record to its last. */
    public TextExtent sample(TextPosition start, RecordSyntax syntax, SampleReader reader) throws IOException {
        Tally tally = new Tally(start, reader);
        long bytes = view.size() - start.offset();
        if (!view.isSeekable() || syntax.lineStartStates().isEmpty() || bytes <= budget) {
            tally.readHead(budget);
            return tally.extent(syntax);
        }
        long windows = Math.max(2, budget / (file.input().readAheadBytes() > 0 ? FAR_WINDOW_BYTES : WINDOW_BYTES));
        int windowBytes = (int) (budget / windows);
        tally.readHead(windowBytes);
        List<Long> offsets = LongStream.range(1, windows)
                .mapToObj(i -> start.offset() + (bytes - windowBytes) * i / (windows - 1))
                .toList();
        List<byte[]> contents = view.windows(offsets, windowBytes);
        for (int i = 0; i < offsets.size(); i++) {
            tally.readWindow(offsets.get(i), contents.get(i), syntax);
        }
        return tally.extent(syntax);
    }

    /** Hands out samples, and counts what they held. */
    private final class Tally {
        private final TextPosition start;
        private final SampleReader reader;
        private long rows;
        private long bytes;
        private boolean sawAll;

        Tally(TextPosition start, SampleReader reader) {
            this.start = start;
            this.reader = reader;
        }

        void readHead(long length) throws IOException {
            long expectedBytes = view.isSeekable() ? length : Math.min(length, SMALL_FILE_BYTES);
            try (TextBuffer text = view.open(start.offset(), expectedBytes)) {
                read(text.within(start.offset() + length, start::line));
                sawAll = text.ended() && text.position() == text.limit();
            }
        }

        void readWindow(long offset, byte[] window, RecordSyntax syntax) throws IOException {
            int length = window.length;
            int first = likelyRecordStart(window, syntax);
            int end = offset + length == view.size() ? window.length : lastRecordStart(window, first, syntax);
            InputStream lines = new ByteArrayInputStream(window, first, end - first);
            read(new TextBuffer(view, lines, offset + first, length)
                    .within(Long.MAX_VALUE, () -> lineAt(offset + first)));
        }

        private void read(TextBuffer text) throws IOException {
            long from = text.offset();
            rows += reader.read(text);
            bytes += text.offset() - from;
        }

        private long lineAt(long offset) throws IOException {
            try (TextBuffer text = view.open(start.offset(), offset)) {
                text.skimTo(offset, RecordSyntax.LINES, RECORD_START);
                return start.line() + text.linesRead();
            }
        }

        TextExtent extent(RecordSyntax syntax) {
            return new TextExtent(file, syntax, start, totalBytes(), (double) rows / (double) Math.max(1, bytes));
        }

        private long totalBytes() {
            if (file.isSeekable()) {
                return file.size() - start.offset();
            }
            long likely = file.input().isStream()
                    ? ASSUMED_STREAM_BYTES
                    : USUAL_EXPANSION * file.input().size();
            return sawAll ? bytes : Math.max(bytes, likely);
        }
    }

    /** Returns the first line that starts a record whatever came before the window, or else the first line. */
    private static int likelyRecordStart(byte[] window, RecordSyntax syntax) {
        int firstLine = nextLine(window, 0);
        int[] states =
                syntax.lineStartStates().stream().mapToInt(state -> state).toArray();
        for (int line = firstLine; line < window.length; ) {
            int next = nextLine(window, line);
            boolean certain = true;
            for (int i = 0; i < states.length; i++) {
                certain &= states[i] == RECORD_START;
                states[i] = syntax.skim(window, line, next, states[i]);
            }
            if (certain) {
                return line;
            }
            line = next;
        }
        return firstLine;
    }

    /** Returns where the record starts that the end of the window may cut short. */
    private static int lastRecordStart(byte[] window, int firstRecord, RecordSyntax syntax) {
        int last = firstRecord;
        int state = RECORD_START;
        for (int line = firstRecord; line < window.length; ) {
            last = state == RECORD_START ? line : last;
            int next = nextLine(window, line);
            state = syntax.skim(window, line, next, state);
            line = next;
        }
        return last;
    }

    private static int nextLine(byte[] window, int from) {
        return LineBreaks.after(window, LineBreaks.find(window, from, window.length), window.length);
    }
}
