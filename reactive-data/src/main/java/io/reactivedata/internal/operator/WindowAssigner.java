package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import io.reactivedata.internal.plan.WindowGroup;
import java.util.ArrayList;
import java.util.List;

/** Gives each row the start and the end of its window, and makes bad rows of those that have no open one. */
public final class WindowAssigner {
    private final Schema output;
    private final String column;
    private final long size;
    private final Guard guard;

    /** Some rows with their windows, and the latest time among them. */
    public record Assigned(Block rows, long latest) {}

    public WindowAssigner(WindowGroup op, Schema input, Guard guard) {
        this.output = op.withWindows(input);
        this.column = op.windows().column();
        this.size = op.windows().ticks(op.windows().size(), input);
        this.guard = guard;
    }

    /** Assigns the rows of a block, given the time at or before which all closed windows end. */
    public Assigned assign(Block block, long closedUpTo) {
        LongColumn times = (LongColumn) block.column(column).flat();
        Selection kept = new Selection(block.rowCount());
        long[] starts = new long[block.rowCount()];
        long[] ends = new long[block.rowCount()];
        long latest = Long.MIN_VALUE;
        for (int row = 0; row < starts.length; row++) {
            long time = times.get(row);
            long start = time - Math.floorMod(time, size);
            long end = start + size;
            if (times.isNull(row) || start > time || end <= time) {
                refuse(block, row, "has no window");
            } else if (end <= closedUpTo) {
                refuse(block, row, "is late, and its window has closed");
            } else {
                starts[kept.size()] = start;
                ends[kept.size()] = end;
                kept.add(row);
                latest = Math.max(latest, time);
            }
        }
        List<Column> columns = new ArrayList<>(kept.subsetOf(block).columns());
        columns.add(new LongColumn(starts, kept.size(), Validity.ALL));
        columns.add(new LongColumn(ends, kept.size(), Validity.ALL));
        return new Assigned(Block.of(output, kept.size(), columns), latest);
    }

    private void refuse(Block block, int row, String why) {
        String problem = "A row whose '" + column + "' is " + block.row(row).get(column) + " " + why;
        guard.rowFailed(block, row, new ValueException(problem + ". Set such rows aside with onBadRows"));
    }
}
