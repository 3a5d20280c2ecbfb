package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.reactivedata.block.internal.Utf8;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.LineBreaks;
import io.reactivedata.text.internal.Misfits;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.value.LenientUtf8;
import io.reactivedata.text.internal.value.Words;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Runs Jackson's parser over one row at a time. The parser lives from row to row, and so does its table of names. */
final class Tokens implements AutoCloseable {
    /** Takes the tokens of a row, from after its opening brace up to its closing one. */
    interface RowReader {
        void read() throws BadJson;
    }

    private final JsonFactory factory;
    private final Feed feed = new Feed();
    private @Nullable JsonParser parser;
    private boolean malformed;
    private byte[] text = new byte[256];

    Tokens(JsonFactory factory) {
        this.factory = factory;
    }

    static JsonFactory factory(int maxDepth) {
        return JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                // The limit on a row's size bounds the lengths.
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** Frames the row at the buffer's position, and has it read. The position stays. */
    void read(TextBuffer buffer, Records records, RowReader reader) throws IOException, BadJson {
        Records.Frame frame = records.frame();
        malformed = frame != Records.Frame.OBJECT;
        if (frame == Records.Frame.NOT_AN_OBJECT) {
            throw new BadJson("a row must be a JSON object, but here is "
                    + Misfits.quote(buffer.data(), buffer.position(), records.end()));
        } else if (frame == Records.Frame.FOLLOWED_BY_JUNK) {
            throw new BadJson("the JSON is malformed: the line goes on after its object has ended");
        }
        load(buffer, records.end());
        parse(malformed ? this::skipValue : reader);
    }

    /** Has a message read, which must be one object in UTF-8. */
    void read(byte[] message, RowReader reader) throws BadJson {
        int from = 0;
        int to = message.length;
        while (from < to && isBlank(message[from])) {
            from++;
        }
        while (from < to && isBlank(message[to - 1])) {
            to--;
        }
        if (from == to || message[from] != '{') {
            throw new BadJson("a row must be a JSON object, but here is " + Misfits.quote(message, from, to));
        } else if (!Utf8.isValid(message, from, to)) {
            throw new BadJson("it is not valid UTF-8");
        }
        feed.offer(message, from, to);
        parse(reader);
        if (position() != to) {
            throw abandonRow("the JSON is malformed: it goes on after its object has ended");
        }
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t' || Syntax.isBreak(b);
    }

    /** Tells whether the last row failed for its syntax, so that its end is in doubt. */
    boolean wasMalformed() {
        return malformed;
    }

    private void load(TextBuffer buffer, int end) throws BadJson {
        if (Utf8.isValid(buffer.data(), buffer.position(), end)) {
            feed.offer(buffer.data(), buffer.position(), end);
        } else if (buffer.allowsWindows1252()) {
            byte[] utf8 = transcode(buffer.data(), buffer.position(), end);
            feed.offer(utf8, 0, utf8.length);
        } else {
            throw new BadJson("it " + TextBuffer.NOT_UTF_8);
        }
    }

    /** Decodes what lies between quotes by itself, so that one value in windows-1252 does not garble the others. */
    private static byte[] transcode(byte[] data, int from, int to) {
        StringBuilder row = new StringBuilder();
        int start = from;
        while (start < to) {
            int end = Math.min(to, Words.indexOfEither(data, start, to, (byte) '"', (byte) '"') + 1);
            row.append(LenientUtf8.decode(data, start, end));
            start = end;
        }
        return row.toString().getBytes(UTF_8);
    }

    private void parse(RowReader reader) throws BadJson {
        if (parser == null) {
            feed.countFromHere();
            parser = factory.createParser(ObjectReadContext.empty(), feed);
        }
        try {
            next();
            reader.read();
        } catch (BadJson e) {
            throw abandonRow(e.flaw());
        } catch (StreamConstraintsException e) {
            throw abandonRow("it nests more than "
                    + factory.streamReadConstraints().getMaxNestingDepth() + " deep. Raise maxDepth");
        } catch (JacksonException e) {
            malformed = true;
            throw abandonRow(
                    feed.ranDry
                            ? "the JSON is cut off before its object ends"
                            : "the JSON is malformed: " + explain(e));
        }
    }

    /** Keeps the gist of Jackson's message, without its advice on options that users cannot set. */
    private static String explain(JacksonException e) {
        return e.getOriginalMessage()
                .replaceFirst(
                        "(?s)( \\(for \\w+ starting at| \\(not recognized as one|: enable `| \\(consider enabling).*",
                        "")
                .replaceAll("\\p{Cntrl}", "?");
    }

    private BadJson abandonRow(String reason) {
        return abandonRow(Flaw.of(reason));
    }

    private BadJson abandonRow(Flaw flaw) {
        int stop = Math.max(feed.from, Math.min(feed.to, position() - 1));
        close();
        return new BadJson(flaw, LineBreaks.count(feed.data, feed.from, stop));
    }

    private JsonParser parser() {
        return requireNonNull(parser);
    }

    JsonToken next() {
        return parser().nextToken();
    }

    /** Moves to the next key of an object and returns it, or null at the object's end. */
    @Nullable
    String nextKey() {
        return parser().nextName();
    }

    /** Moves to the last token of the current value. */
    void skipValue() {
        parser().skipChildren();
    }

    /**
     * Puts the current value in {@link #text}, and returns its length: the content of a string, or anything else as it is
     * spelt. Moves to the value's last token.
     */
    int loadText() throws BadJson {
        JsonParser current = parser();
        if (!current.currentToken().isStructStart()) {
            return loadChars(current.getStringCharacters(), current.getStringOffset(), current.getStringLength());
        }
        int start = position() - 1;
        skipValue();
        int length = position() - start;
        System.arraycopy(feed.data, start, reserve(length), 0, length);
        return length;
    }

    private int loadChars(char[] chars, int offset, int length) throws BadJson {
        byte[] out = reserve(length);
        int bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= chars[offset + i];
            out[i] = (byte) chars[offset + i];
        }
        return bits < 0x80 ? length : loadText(new String(chars, offset, length));
    }

    /** Puts a string in {@link #text}, and returns its length. */
    int loadText(String string) throws BadJson {
        byte[] utf8 = requireWhole(string).getBytes(UTF_8);
        System.arraycopy(utf8, 0, reserve(utf8.length), 0, utf8.length);
        return utf8.length;
    }

    static String requireWhole(String string) throws BadJson {
        int at = 0;
        while (at < string.length()) {
            int codePoint = string.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new BadJson("a string holds \\u" + Integer.toHexString(codePoint)
                        + ", half of a surrogate pair, which UTF-8 cannot express");
            }
            at += Character.charCount(codePoint);
        }
        return string;
    }

    byte[] text() {
        return text;
    }

    private byte[] reserve(int length) {
        if (text.length - TextBuffer.PADDING < length) {
            text = new byte[length + length / 2 + TextBuffer.PADDING];
        }
        return text;
    }

    /** Returns where the parser is in the feed's array. */
    private int position() {
        return feed.from + (int) (parser().currentLocation().getByteOffset() - feed.bytesBeforeRow);
    }

    @Override
    public void close() {
        if (parser != null) {
            parser.close();
            parser = null;
        }
    }

    /** Serves one row. The parser does not look past a closing brace, so it meets the end only in a row that is cut off. */
    private static final class Feed extends InputStream {
        private byte[] data = {};
        private int from;
        private int next;
        private int to;
        private long bytesBeforeRow;
        private boolean ranDry;

        void offer(byte[] row, int start, int end) {
            bytesBeforeRow += to - from;
            data = row;
            from = start;
            next = start;
            to = end;
            ranDry = false;
        }

        void countFromHere() {
            bytesBeforeRow = 0;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, to - next);
            System.arraycopy(data, next, target, offset, count);
            next += count;
            ranDry = count == 0 && length > 0;
            return ranDry ? -1 : count;
        }
    }
}
