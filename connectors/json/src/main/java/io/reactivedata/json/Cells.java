package io.reactivedata.json;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;

/** Counts the values in a block's lists and maps. Text is no measure of them, since {@code {}} may stand for many nulls. */
final class Cells {
    private final long mostPerRow;
    private long count;
    private long beforeRow;

    /** No row of text could spell out more values than half its bytes. */
    Cells(int maxRowBytes) {
        mostPerRow = maxRowBytes / 2;
    }

    /** Returns the columns that one value takes a slot in. */
    static int width(DataType type) {
        return type.kind() != DataKind.STRUCT
                ? 1
                : Math.max(
                        1,
                        type.fields().fields().stream()
                                .mapToInt(field -> width(field.type()))
                                .sum());
    }

    void startBlock() {
        count = 0;
    }

    void startRow() {
        beforeRow = count;
    }

    void add(int cells) throws BadJson {
        count += cells;
        if (count - beforeRow > mostPerRow) {
            throw new BadJson("its lists would hold more than " + mostPerRow
                    + " values and nulls. Lower maxStructFields to read sparse objects as maps, or raise maxRowBytes");
        }
    }

    long count() {
        return count;
    }
}
