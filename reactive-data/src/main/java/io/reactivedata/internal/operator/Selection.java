package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import java.util.Arrays;
import java.util.List;

/** The rows of a block that go on, in order, each once or several times. */
final class Selection {
    private int[] rows;
    private int size;

    Selection(int expectedRows) {
        rows = new int[Math.max(1, expectedRows)];
    }

    void add(int row) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
        }
        rows[size++] = row;
    }

    int size() {
        return size;
    }

    Block of(Block block) {
        return block.take(rows, size);
    }

    Column of(Column column) {
        return column.take(rows, size);
    }

    /** Returns the selected rows, none of which is repeated. */
    Block subsetOf(Block block) {
        return size == block.rowCount() ? block : of(block);
    }

    /** Gives a block that has a row for each selected row of the input that input's metadata and origins. */
    Block trace(Block made, Block input) {
        return of(input.withColumns(Schema.of(), List.of())).withColumns(made.schema(), made.columns());
    }
}
