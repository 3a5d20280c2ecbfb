package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.StructColumn;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Estimates of the memory behind rows. A constant or a dictionary is small only until a task makes it flat. */
public final class Footprint {
    /** The objects around a column's arrays, which outweigh a few rows. */
    private static final int COLUMN_OVERHEAD = 96;

    private Footprint() {}

    /** Returns the size of a block as it is. */
    public static long held(Block block) {
        return block.bytes() + COLUMN_OVERHEAD * (block.schema().size() + 1L);
    }

    /** Returns the size of a block once its columns are flat, without visiting its rows. */
    public static long flat(Block block) {
        return held(block) + growth(block.columns());
    }

    private static long growth(List<Column> columns) {
        long growth = 0;
        for (Column column : columns) {
            growth += growth(column);
        }
        return growth;
    }

    private static long growth(Column column) {
        if (column instanceof ConstantColumn constant) {
            return growth(column, constant.single());
        } else if (column instanceof DictionaryColumn encoded) {
            return growth(column, encoded.dictionary());
        } else if (column instanceof ListColumn lists) {
            return growth(lists.elements().slice(lists.start(0), lists.start(lists.size()) - lists.start(0)));
        }
        return column instanceof StructColumn structs ? growth(structs.fields()) : 0;
    }

    private static long growth(Column column, Column entries) {
        long flat = (entries.bytes() + growth(entries)) * column.size() / Math.max(1, entries.size());
        return Math.max(0, flat - column.bytes());
    }

    /** Returns a size that no row of a block exceeds once its columns are flat. */
    public static long widestRow(Block block) {
        return block.columns().stream().mapToLong(Footprint::widest).sum();
    }

    private static long widest(Column column) {
        if (column instanceof ConstantColumn constant) {
            return widest(constant.single());
        } else if (column instanceof DictionaryColumn encoded) {
            return widest(encoded.dictionary());
        } else if (column instanceof BytesColumn bytes) {
            int longest = 0;
            for (int row = 0; row < bytes.size(); row++) {
                longest = Math.max(longest, bytes.length(row));
            }
            return (long) Integer.BYTES + longest;
        } else if (column instanceof ListColumn || column instanceof StructColumn) {
            return IntStream.range(0, column.size())
                    .mapToLong(ofRows(column))
                    .max()
                    .orElse(0);
        }
        return Long.BYTES;
    }

    /** Returns the size of each row of a block once its columns are flat. */
    public static IntToLongFunction ofRows(Block block) {
        return ofRows(block.columns());
    }

    private static IntToLongFunction ofRows(List<Column> columns) {
        IntToLongFunction[] sizes = columns.stream().map(Footprint::ofRows).toArray(IntToLongFunction[]::new);
        return row -> {
            long size = 0;
            for (IntToLongFunction column : sizes) {
                size += column.applyAsLong(row);
            }
            return size;
        };
    }

    private static IntToLongFunction ofRows(Column column) {
        if (column instanceof ConstantColumn constant) {
            long size = ofRows(constant.single()).applyAsLong(0);
            return row -> size;
        } else if (column instanceof DictionaryColumn encoded) {
            IntToLongFunction entries = ofRows(encoded.dictionary());
            return row -> entries.applyAsLong(encoded.ids().get(row));
        } else if (column instanceof BytesColumn bytes) {
            return row -> (long) Integer.BYTES + bytes.length(row);
        } else if (column instanceof ListColumn lists) {
            return row -> {
                Column elements = lists.elements().slice(lists.start(row), lists.length(row));
                return Integer.BYTES + elements.bytes() + growth(elements);
            };
        }
        return column instanceof StructColumn structs ? ofRows(structs.fields()) : row -> Long.BYTES;
    }
}
