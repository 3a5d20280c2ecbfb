package io.reactivedata.internal.key;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Numbers the distinct rows of a block of keys from 0, in the order in which they first appear. Each column's values are
 * numbered by themselves, and then each pair of that number and the number for the columns before it. So every loop
 * runs over one array, and a dictionary is searched once per entry.
 */
public final class KeyTable {
    public static final int ABSENT = -1;

    /** The most that a table takes for one column of one row. */
    private static final int BYTES_PER_VALUE = 40;

    /** One for the first column, and two for each further one: for its own values, and for the pairs. */
    private final List<ValueTable> tables = new ArrayList<>();

    private final int[] ids;
    private final int size;

    public KeyTable(Block keys) {
        ids = idsOf(keys, (place, values) -> {
            tables.add(ValueTable.of(values));
            return tables.get(place).ids;
        });
        size = tables.isEmpty() ? Math.min(1, ids.length) : tables.get(tables.size() - 1).size;
    }

    /** Estimates the memory of a table. */
    public static long bytes(long rows, int keyColumns) {
        return rows * BYTES_PER_VALUE * Math.max(1, 2 * keyColumns - 1);
    }

    /** Returns the number of distinct keys. */
    public int size() {
        return size;
    }

    /** Returns the id of each row. */
    public int[] ids() {
        return ids;
    }

    /** Returns, of a block with a row for each of this table's, the first row with each id. */
    public Block firstOfEach(Block block) {
        if (size == ids.length) {
            return block;
        }
        int[] rows = new int[size];
        for (int row = ids.length - 1; row >= 0; row--) {
            rows[ids[row]] = row;
        }
        return block.take(rows, size);
    }

    /** Returns the ids of other keys of the same types, or {@link #ABSENT}. A key with a null in it is never found. */
    public int[] find(Block keys) {
        return idsOf(keys, (place, values) -> tables.get(place).find(values));
    }

    private int[] idsOf(Block keys, BiFunction<Integer, Column, int[]> lookUp) {
        if (keys.schema().size() == 0) {
            return new int[keys.rowCount()];
        }
        int[] soFar = {};
        for (int i = 0; i < keys.schema().size(); i++) {
            int place = Math.max(0, 2 * i - 1);
            DataType type = keys.schema().type(i);
            int[] own = oncePerEntry(keys.column(i), values -> lookUp.apply(place, KeyCodes.plain(values, type)));
            soFar = i == 0 ? own : lookUp.apply(place + 1, paired(soFar, own, tables.get(place).size));
        }
        return soFar;
    }

    /** Packs pairs tightly, so that few make a dense table. A pair with an absent id is like no other. */
    private static Column paired(int[] upper, int[] lower, int lowerIds) {
        long[] pairs = new long[upper.length];
        for (int row = 0; row < pairs.length; row++) {
            pairs[row] = upper[row] * (lowerIds + 1L) + lower[row];
        }
        return LongColumn.of(pairs);
    }

    /** Looks up only the first row of a constant, or of each entry of a dictionary and of its nulls. */
    private static int[] oncePerEntry(Column column, Function<Column, int[]> lookUp) {
        if (column instanceof ConstantColumn && column.size() > 1) {
            int[] ids = new int[column.size()];
            Arrays.fill(ids, lookUp.apply(column.slice(0, 1))[0]);
            return ids;
        }
        if (!(column instanceof DictionaryColumn encoded)
                || encoded.dictionary().size() > column.size()) {
            return lookUp.apply(column);
        }
        IntColumn entries = encoded.ids();
        int nullEntry = encoded.dictionary().size();
        int[] ranks = new int[nullEntry + 1];
        int[] firstRows = new int[nullEntry + 1];
        int[] ids = new int[column.size()];
        int used = 0;
        for (int row = 0; row < ids.length; row++) {
            int entry = entries.isNull(row) ? nullEntry : entries.get(row);
            if (ranks[entry] == 0) {
                firstRows[used] = row;
                ranks[entry] = ++used;
            }
            ids[row] = ranks[entry] - 1;
        }
        int[] idsByRank = lookUp.apply(column.take(firstRows, used));
        for (int row = 0; row < ids.length; row++) {
            ids[row] = idsByRank[ids[row]];
        }
        return ids;
    }
}
