package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.plan.RowOps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Makes a row of each element of a list, or entry of a map. A row whose list is null or empty makes none. */
final class Explode extends Expansion {
    private final int position;
    private final Schema output;
    private final int blockRows;

    Explode(RowOps.Explode op, Schema input, int blockRows) {
        this.position = input.positionOf(op.column());
        this.output = op.schema(input);
        this.blockRows = blockRows;
    }

    @Override
    Supplier<Block> expand(Block block) {
        ListColumn lists = (ListColumn) block.column(position).flat();
        // Repeating a row must not repeat its list, which would take memory in the square of its length.
        Block others = with(block, Column.constant(output.type(position), null, block.rowCount()));
        return new Supplier<>() {
            private int row;
            private int element;

            @Override
            public Block get() {
                Selection rows = new Selection(block.rowCount());
                Selection elements = new Selection(block.rowCount());
                while (row < block.rowCount() && rows.size() < blockRows) {
                    if (element < lists.length(row)) {
                        rows.add(row);
                        elements.add(lists.start(row) + element++);
                    } else {
                        row++;
                        element = 0;
                    }
                }
                return with(rows.of(others), elements.of(lists.elements()));
            }
        };
    }

    private Block with(Block block, Column exploded) {
        List<Column> columns = new ArrayList<>(block.columns());
        columns.set(position, exploded);
        return block.withColumns(output, columns);
    }
}
