package io.reactivedata.block;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as ids into a dictionary, which many blocks may share, so that work can be done once per entry. */
public final class DictionaryColumn extends Column {
    private final IntColumn ids;
    private final Column dictionary;

    /**
     * Wraps ids, whose nulls are the column's. Every id is a row of the dictionary, also under a null. The dictionary is
     * flat and has no nulls; it may have duplicates, and entries that no row uses.
     */
    public DictionaryColumn(IntColumn ids, Column dictionary) {
        super(dictionary.storage(), ids.size(), ids.validity());
        if (dictionary instanceof DictionaryColumn
                || dictionary instanceof ConstantColumn
                || dictionary.validity().nullCount(dictionary.size()) > 0
                || (dictionary.size() == 0 && ids.size() > 0)) {
            throw new IllegalArgumentException("Cannot use a dictionary that is encoded, empty or has nulls");
        }
        this.ids = ids;
        this.dictionary = dictionary;
    }

    public IntColumn ids() {
        return ids;
    }

    public Column dictionary() {
        return dictionary;
    }

    /** Joins columns by joining their dictionaries, or returns null if one has none or that would save little. */
    static @Nullable Column concatEncoded(DataType type, List<Column> parts) {
        List<Column> dictionaries = new ArrayList<>();
        Map<Column, Integer> firstIds = new HashMap<>();
        long entries = 0;
        long rows = 0;
        for (Column part : parts) {
            if (!(part instanceof DictionaryColumn encoded)) {
                return null;
            }
            if (firstIds.putIfAbsent(encoded.dictionary, (int) entries) == null) {
                dictionaries.add(encoded.dictionary);
                entries += encoded.dictionary.size();
            }
            rows += part.size();
        }
        if (dictionaries.isEmpty() || (dictionaries.size() > 1 && entries > rows / 2)) {
            return null;
        }
        List<Column> ids = parts.stream()
                .map(DictionaryColumn.class::cast)
                .map(part -> part.idsPlus(requireNonNull(firstIds.get(part.dictionary))))
                .toList();
        return new DictionaryColumn((IntColumn) concat(DataType.INT, ids), concat(type, dictionaries));
    }

    private Column idsPlus(int shift) {
        if (shift == 0) {
            return ids;
        }
        int[] shifted = ids.toArray();
        for (int row = 0; row < shifted.length; row++) {
            shifted[row] += shift;
        }
        return new IntColumn(shifted, shifted.length, validity());
    }

    @Override
    public DictionaryColumn take(int[] rows, int count) {
        return new DictionaryColumn(ids.take(rows, count), dictionary);
    }

    @Override
    public Column flat() {
        int[] rows = ids.offset() == 0 ? ids.array() : ids.toArray();
        return dictionary.take(rows, size()).masked(validity());
    }

    @Override
    long valueBytes() {
        // The dictionary is shared, so a few rows are not charged for all of it.
        long share = dictionary.bytes() * Math.min(size(), dictionary.size()) / Math.max(1, dictionary.size());
        return ids.valueBytes() + share;
    }

    @Override
    Column view(int first, int count, Validity validity) {
        return new DictionaryColumn(ids.view(first, count, validity), dictionary);
    }
}
