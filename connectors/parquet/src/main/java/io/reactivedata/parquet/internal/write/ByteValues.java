package io.reactivedata.parquet.internal.write;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Strings and other byte sequences, left in the columns that they came in. */
final class ByteValues implements ChunkValues {
    private final List<Column> parts;
    private final int count;
    private final boolean prefixed;

    /** What to flip in a value's first word to sort it as unsigned. Only decimals have a sign. */
    private final long sign;

    private @Nullable BytesColumn dictionary;
    private int[] ids = {};

    /** The part that pages have reached, and the number of values before it. */
    private int part;

    private int partStart;

    ByteValues(LeafType type, List<Column> parts, int count) {
        this.parts = parts;
        this.count = count;
        this.prefixed = type.physical() == Type.BYTE_ARRAY;
        this.sign = type.meaning() == LeafType.Meaning.DECIMAL ? 0 : Long.MIN_VALUE;
    }

    @Override
    public int fitting(int from, int most, int bytes) {
        seek(from);
        long left = bytes;
        int fitting = 0;
        for (int i = part, row = from - partStart; fitting < most; i++, row = 0) {
            for (Column values = parts.get(i); row < values.size() && fitting < most; row++, fitting++) {
                left -= Integer.BYTES + length(values, row);
                if (left < 0) {
                    return fitting;
                }
            }
        }
        return fitting;
    }

    private static int length(Column values, int row) {
        return values instanceof DictionaryColumn encoded
                ? ((BytesColumn) encoded.dictionary()).length(encoded.ids().get(row))
                : ((BytesColumn) values).length(row);
    }

    @Override
    public int writeDictionary(int[] valueIds, PageBuffer out) {
        BytesDictionary building = new BytesDictionary();
        IdentityHashMap<Column, int[]> translations = new IdentityHashMap<>();
        DictionaryPolicy policy = new DictionaryPolicy(count, count / 2, value -> isIn(building, value));
        int done = 0;
        for (Column values : parts) {
            for (int from = 0; from < values.size(); from += DictionaryPolicy.STEP) {
                Column step = values.slice(from, Math.min(DictionaryPolicy.STEP, values.size() - from));
                if (step instanceof DictionaryColumn encoded) {
                    int[] known =
                            translations.computeIfAbsent(encoded.dictionary(), entries -> new int[entries.size()]);
                    translate(encoded, known, building, valueIds, done);
                } else {
                    BytesColumn flat = (BytesColumn) step;
                    for (int row = 0; row < flat.size(); row++) {
                        valueIds[done + row] = building.idOf(flat, row);
                    }
                }
                done += step.size();
                if (building.bytes() > DictionaryPolicy.MAX_BYTES || policy.givesUp(building.size(), done)) {
                    return 0;
                }
            }
        }
        dictionary = building.entries();
        ids = valueIds;
        write(dictionary, out);
        return building.size();
    }

    private boolean isIn(BytesDictionary building, int value) {
        int i = 0;
        int row = value;
        while (row >= parts.get(i).size()) {
            row -= parts.get(i++).size();
        }
        return building.contains((BytesColumn) parts.get(i).slice(row, 1).flat(), 0);
    }

    /** Looks each entry of a column's own dictionary up once. {@code known} holds the ids found so far, plus one. */
    private static void translate(
            DictionaryColumn values, int[] known, BytesDictionary building, int[] target, int at) {
        BytesColumn entries = (BytesColumn) values.dictionary();
        int[] own = values.ids().array();
        int offset = values.ids().offset();
        for (int row = 0; row < values.size(); row++) {
            int id = own[offset + row];
            if (known[id] == 0) {
                known[id] = building.idOf(entries, id) + 1;
            }
            target[at + row] = known[id] - 1;
        }
    }

    @Override
    public void writePlain(int from, int to, PageBuffer out) {
        for (BytesColumn values : range(from, to)) {
            write(values, out);
        }
    }

    private void write(BytesColumn values, PageBuffer out) {
        byte[] data = values.data();
        int length = values.start(values.size()) - values.start(0);
        if (!prefixed) {
            out.write(data, values.start(0), length);
            return;
        }
        int at = out.claim(length + (long) values.size() * Integer.BYTES);
        byte[] bytes = out.array();
        for (int row = 0; row < values.size(); row++) {
            int size = values.length(row);
            LittleEndian.putInt(bytes, at, size);
            System.arraycopy(data, values.start(row), bytes, at + Integer.BYTES, size);
            at += Integer.BYTES + size;
        }
    }

    @Override
    public Bounds bounds(int from, int to) {
        List<BytesColumn> values = dictionary == null ? range(from, to) : List.of(usedEntries(dictionary, from, to));
        return values.stream()
                .map(this::bounds)
                .reduce((a, b) -> a.union(b, order()))
                .orElseThrow();
    }

    private BytesColumn usedEntries(BytesColumn entries, int from, int to) {
        boolean[] used = new boolean[entries.size()];
        for (int i = from; i < to; i++) {
            used[ids[i]] = true;
        }
        int[] rows = IntStream.range(0, used.length).filter(id -> used[id]).toArray();
        return entries.take(rows, rows.length);
    }

    /** The first eight bytes settle most comparisons. */
    private Bounds bounds(BytesColumn values) {
        int min = 0;
        int max = 0;
        long minKey = key(values.data(), values.start(0), values.end(0));
        long maxKey = minKey;
        for (int row = 1; row < values.size(); row++) {
            long key = key(values.data(), values.start(row), values.end(row));
            if (key < minKey || (key == minKey && compare(values, row, min) < 0)) {
                min = row;
                minKey = key;
            } else if (key > maxKey || (key == maxKey && compare(values, row, max) > 0)) {
                max = row;
                maxKey = key;
            }
        }
        return new Bounds(values.get(min), values.get(max), 0);
    }

    private static int compare(BytesColumn values, int a, int b) {
        return Arrays.compareUnsigned(
                values.data(), values.start(a), values.end(a), values.data(), values.start(b), values.end(b));
    }

    private long key(byte[] bytes, int from, int to) {
        return Long.reverseBytes(firstWord(bytes, from, to)) ^ sign;
    }

    /** Returns a value's first eight bytes, with zeros for those that it lacks. */
    static long firstWord(byte[] bytes, int from, int to) {
        long word = from <= bytes.length - Long.BYTES
                ? LittleEndian.getLong(bytes, from)
                : LittleEndian.getLong(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0);
        return to - from >= Long.BYTES ? word : word & ((1L << ((to - from) * Byte.SIZE)) - 1);
    }

    @Override
    public Comparator<byte[]> order() {
        return Comparator.<byte[]>comparingLong(value -> key(value, 0, value.length))
                .thenComparing(Arrays::compareUnsigned);
    }

    private void seek(int value) {
        while (partStart + parts.get(part).size() <= value) {
            partStart += parts.get(part++).size();
        }
    }

    private List<BytesColumn> range(int from, int to) {
        seek(from);
        List<BytesColumn> range = new ArrayList<>();
        for (int i = part, start = partStart;
                start < to;
                start += parts.get(i++).size()) {
            int first = Math.max(from - start, 0);
            range.add((BytesColumn) parts.get(i)
                    .slice(first, Math.min(to - start, parts.get(i).size()) - first)
                    .flat());
        }
        return range;
    }
}
