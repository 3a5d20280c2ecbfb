package io.reactivedata.text.internal;

import io.reactivedata.connector.BadRow;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.RowFault;
import io.reactivedata.text.internal.value.LenientUtf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A window on text that is being read. The unread bytes lie in {@link #data} from {@link #position} to {@link #limit}.
 * A reader takes records while {@link #hasRecord}, and calls {@link #fill} when one runs past the limit.
 */
public final class TextBuffer implements Closeable {
    /** The bytes past the limit that may be loaded, though they mean nothing. */
    public static final int PADDING = 64;

    /** The end of a sentence about bytes that {@link #allowsWindows1252} does not excuse. */
    public static final String NOT_UTF_8 = "is not valid UTF-8. Set encoding to the file's charset";

    private static final int SMALLEST = 16;
    private static final int LONGEST_BREAK = 2;

    /** Finds the number of a line. That may mean reading all the text before it, so it is asked only at need. */
    interface LineFinder {
        long find() throws IOException;
    }

    private final TextFile file;
    private final InputStream stream;
    private byte[] data;
    private int position;
    private int limit;
    private boolean ended;
    private long dataOffset;
    private long endOffset = Long.MAX_VALUE;
    private long linesRead;
    private LineFinder firstLineFinder = () -> 1;
    private long firstLine;

    TextBuffer(TextFile file, InputStream stream, long offset, int capacity) {
        this.file = file;
        this.stream = stream;
        dataOffset = offset;
        data = new byte[Math.min(Math.max(capacity, SMALLEST), mostCapacity()) + PADDING];
    }

    /** Sets the offset before which the last record starts, and how to number the line where no lines are read yet. */
    TextBuffer within(long end, LineFinder finder) {
        endOffset = end;
        firstLineFinder = finder;
        return this;
    }

    /** Returns what errors call the input. */
    public String name() {
        return file.input().name();
    }

    /** Tells whether a value that is not valid UTF-8 is windows-1252, rather than an error. */
    public boolean allowsWindows1252() {
        return !file.form().stated();
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return position;
    }

    public int limit() {
        return limit;
    }

    /** Tells whether the limit is the end of the text. */
    public boolean ended() {
        return ended;
    }

    /** Returns the offset of the position in the whole text. */
    public long offset() {
        return dataOffset + position;
    }

    /** Tells whether a record that starts at the position is this reader's. One that does may end anywhere. */
    public boolean ownsPosition() {
        return offset() < endOffset;
    }

    /** Tells whether another record is this reader's, loading bytes if there are none. */
    public boolean hasRecord() throws IOException {
        return ownsPosition() && (position < limit || fill());
    }

    /** Returns about how many more bytes this reader will take, or a vast number if that is not known. */
    public long bytesAhead() {
        return Math.max(0, Math.min(endOffset - offset(), ended ? limit - position : Long.MAX_VALUE));
    }

    /** Takes over the rest of the text, in which no other reader can find a record's start. */
    public void ownRest() {
        endOffset = Long.MAX_VALUE;
    }

    /** Moves the position forward, over so many line breaks. */
    public void advance(int newPosition, int lines) {
        position = newPosition;
        linesRead += lines;
    }

    void countLinesFromHere() {
        linesRead = 0;
    }

    /** Returns the line breaks passed so far. */
    public long linesRead() {
        return linesRead;
    }

    /** Returns the number in the file of the line that came after so many breaks. The first call may read the file. */
    public long lineNumber(long breaks) throws IOException {
        if (firstLine == 0) {
            firstLine = firstLineFinder.find();
        }
        return firstLine + breaks;
    }

    /**
     * Moves the unread bytes to the front, growing if they fill the buffer, and loads more. Tells whether there were any.
     *
     * @throws ReadException if the unread bytes are longer than a row may be
     */
    public boolean fill() throws IOException {
        if (ended) {
            return false;
        }
        int kept = limit - position;
        if (kept == data.length - PADDING) {
            grow(kept);
        }
        System.arraycopy(data, position, data, 0, kept);
        dataOffset += position;
        position = 0;
        int room = data.length - PADDING - kept;
        int loaded = load(kept, room);
        limit = kept + loaded;
        ended = loaded < room;
        return loaded > 0;
    }

    private int load(int at, int room) {
        try {
            return stream.readNBytes(data, at, room);
        } catch (IOException e) {
            throw new ReadException("Cannot read " + name() + ": " + e.getMessage(), e);
        }
    }

    private void grow(int capacity) throws IOException {
        if (capacity >= mostCapacity()) {
            throw error(
                    linesRead,
                    "the row is longer than " + file.options().maxRowBytes()
                            + " bytes. Look for a quote that is never closed, or raise maxRowBytes");
        }
        // Doubling twice at the end would copy the largest buffer for the sake of two bytes.
        long doubled = 2L * capacity;
        data = Arrays.copyOf(
                data, (doubled >= file.options().maxRowBytes() ? mostCapacity() : (int) doubled) + PADDING);
    }

    private int mostCapacity() {
        return file.options().maxRowBytes() + LONGEST_BREAK;
    }

    /** Loads the whole line at the position, with its break, and returns where the break starts. */
    public int loadLine() throws IOException {
        int end = LineBreaks.find(data, position, limit);
        while (!ended && end >= limit - 1) {
            int searched = end - position;
            fill();
            end = LineBreaks.find(data, position + searched, limit);
        }
        return end;
    }

    /** Moves past the line that {@link #loadLine} returned the end of. */
    public void passLine(int end) {
        advance(LineBreaks.after(data, end, limit), 1);
    }

    /** Moves past a line of any length. */
    public void skipLine() throws IOException {
        skimLine(RecordSyntax.LINES, RecordSyntax.RECORD_START, Long.MAX_VALUE);
    }

    /** Moves past a line of any length, or gives up somewhere past an offset, and returns the state there. */
    int skimLine(RecordSyntax syntax, int state, long giveUpOffset) throws IOException {
        int current = state;
        int end = LineBreaks.find(data, position, limit);
        while (!ended && end >= limit - 1) {
            current = syntax.skim(data, position, end, current);
            position = end;
            if (offset() > giveUpOffset) {
                return current;
            }
            fill();
            end = LineBreaks.find(data, position, limit);
        }
        int next = LineBreaks.after(data, end, limit);
        current = syntax.skim(data, position, next, current);
        advance(next, 1);
        return current;
    }

    /** Moves from the start of a line to the first that starts at or after an offset, and returns the state there. */
    int skimTo(long offset, RecordSyntax syntax, int state) throws IOException {
        if (offset() >= offset) {
            return state;
        }
        int current = state;
        long lastByte = offset - 1;
        while (offset() < lastByte && (limit - position > 1 || fill())) {
            int stop = (int) Math.min(limit - 1, lastByte - dataOffset);
            boolean splitsBreak = stop > position && data[stop - 1] == '\r' && data[stop] == '\n';
            current = syntax.skim(data, position, stop, current);
            advance(stop, LineBreaks.count(data, position, stop) - (splitsBreak ? 1 : 0));
        }
        return skimLine(syntax, current, Long.MAX_VALUE);
    }

    /** Returns the error for the row that starts after so many breaks. */
    public ReadException error(long breaks, String reason) throws IOException {
        return error(breaks, Flaw.of(reason));
    }

    public ReadException error(long breaks, Flaw flaw) throws IOException {
        long line = lineNumber(breaks);
        RowFault fault = new RowFault(name(), line, flaw.column(), flaw.problem());
        String reason = flaw.describe(file.input().isStream());
        return new ReadException("Cannot read " + name() + ", line " + line + ": " + reason, fault, null);
    }

    /** Describes the row that starts after so many breaks, and lies in {@link #data} between two indexes. */
    public BadRow badRow(long breaks, int from, int to, Flaw flaw) throws IOException {
        return new BadRow(name(), lineNumber(breaks), LenientUtf8.decode(data, from, to), error(breaks, flaw));
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
