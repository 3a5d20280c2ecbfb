package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.block.internal.Utf8;
import io.reactivedata.text.internal.value.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut past the parser for the usual line: one flat object with known keys in their usual order, some perhaps
 * missing, and no escapes. It takes values where they lie, and judges nothing: any other row is left to the parser.
 */
final class PlainRows {
    static final int NOT_PLAIN = -1;

    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final long NULL = word("null");
    private static final long TRUE = word("true");
    private static final long FALSE = word("false");
    private static final long FOUR_BYTES = 0xFFFF_FFFFL;
    private static final long FIVE_BYTES = 0xFF_FFFF_FFFFL;

    /** One key, and where its values go. */
    private static final class Slot {
        /** The key in quotes, with its colon. */
        final byte[] key;
        // Its first two words, which for most keys are all of it.
        final long firstWord;
        final long firstMask;
        final long secondWord;
        final long secondMask;

        final ObjectReader.Member member;
        final ValueReader.@Nullable Scalars scalars;

        @Nullable
        ColumnBuilder out;

        Slot(ObjectReader.Member member) {
            this.member = member;
            scalars = member.reader() instanceof ValueReader.Scalars reader ? reader : null;
            key = JsonPrinters.key(member.key());
            byte[] padded = Arrays.copyOf(key, TWO_WORDS);
            firstWord = Words.at(padded, 0);
            secondWord = Words.at(padded, Long.BYTES);
            Arrays.fill(padded, 0, Math.min(key.length, TWO_WORDS), (byte) -1);
            firstMask = Words.at(padded, 0);
            secondMask = Words.at(padded, Long.BYTES);
        }

        boolean isAt(byte[] data, int at, int limit) {
            return key.length <= limit - at
                    && (Words.at(data, at) & firstMask) == firstWord
                    && (Words.at(data, at + Long.BYTES) & secondMask) == secondWord
                    && (key.length <= TWO_WORDS || Arrays.equals(data, at, at + key.length, key, 0, key.length));
        }

        boolean appendNull() {
            ValueReader reader = member.reader();
            if (reader == null || out == null) {
                return true;
            }
            out.appendNull();
            return reader.place.field().nullable();
        }
    }

    private final Slot[] slots;

    private final boolean endsLine;

    PlainRows(List<ObjectReader.Member> members, JsonLayout layout) {
        endsLine = layout == JsonLayout.LINES;
        slots = members.stream().map(Slot::new).toArray(Slot[]::new);
    }

    private static long word(String text) {
        return Words.at(Arrays.copyOf(text.getBytes(UTF_8), Long.BYTES), 0);
    }

    void startBlock(StructBuilder rows) {
        for (Slot slot : slots) {
            slot.out = slot.member.reader() == null ? null : rows.field(slot.member.position());
        }
    }

    /**
     * Appends a row's values to the block's columns, and returns where it ends. If that is {@link #NOT_PLAIN}, the
     * caller truncates the columns. The array must have a {@link TextBuffer}'s padding.
     */
    int append(byte[] data, int start, int limit) {
        int at = start;
        byte before = '{';
        for (Slot slot : slots) {
            int key = skipSpace(data, at + 1);
            if (data[at] == before && slot.isAt(data, key, limit)) {
                at = appendValue(slot, data, skipSpace(data, key + slot.key.length), limit);
                before = ',';
                if (at == NOT_PLAIN || at >= limit) {
                    return NOT_PLAIN;
                }
            } else if (!slot.appendNull()) {
                return NOT_PLAIN;
            }
        }
        boolean closed = before == ',' && data[at] == '}' && at + 1 < limit;
        return closed && (!endsLine || Syntax.isBreak(data[at + 1])) ? at + 1 : NOT_PLAIN;
    }

    private static int skipSpace(byte[] data, int at) {
        return data[at] == ' ' ? at + 1 : at;
    }

    /** Returns the end of the value, which is past the limit if it may be cut short. */
    private static int appendValue(Slot slot, byte[] data, int at, int limit) {
        byte first = data[at];
        if (first == '"') {
            return appendString(slot, data, at + 1, limit);
        }
        return first <= '9' ? appendNumber(slot, data, at, limit) : appendWord(slot, data, at);
    }

    private static int appendString(Slot slot, byte[] data, int from, int limit) {
        int at = from;
        long word = Words.at(data, at);
        long seen = word;
        while (Syntax.specials(word) == 0 && at < limit) {
            at += Long.BYTES;
            word = Words.at(data, at);
            seen |= word;
        }
        at += Words.firstMarked(Syntax.specials(word));
        if (at >= limit || data[at] != '"' || ((seen & Words.HIGH_BITS) != 0 && !Utf8.isValid(data, from, at))) {
            return NOT_PLAIN;
        }
        ColumnBuilder out = slot.out;
        return out == null || (slot.scalars != null && slot.scalars.appendString(data, from, at, out))
                ? at + 1
                : NOT_PLAIN;
    }

    private static int appendNumber(Slot slot, byte[] data, int from, int limit) {
        int digits = data[from] == '-' ? from + 1 : from;
        int end = Syntax.skipDigits(data, digits, limit);
        if (end == digits || (data[digits] == '0' && end > digits + 1)) {
            return NOT_PLAIN;
        }
        if (data[end] == '.') {
            int fraction = end + 1;
            end = Syntax.skipDigits(data, fraction, limit);
            if (end == fraction) {
                return NOT_PLAIN;
            }
        }
        ColumnBuilder out = slot.out;
        return out == null || (slot.scalars != null && slot.scalars.appendNumber(data, from, end, out))
                ? end
                : NOT_PLAIN;
    }

    private static int appendWord(Slot slot, byte[] data, int from) {
        long word = Words.at(data, from);
        if ((word & FOUR_BYTES) == NULL) {
            return slot.appendNull() ? from + 4 : NOT_PLAIN;
        }
        int end = (word & FOUR_BYTES) == TRUE ? from + 4 : (word & FIVE_BYTES) == FALSE ? from + 5 : NOT_PLAIN;
        ColumnBuilder out = slot.out;
        return end != NOT_PLAIN
                        && (out == null || (slot.scalars != null && slot.scalars.appendBoolean(data, from, end, out)))
                ? end
                : NOT_PLAIN;
    }
}
