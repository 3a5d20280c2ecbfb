package io.reactivedata.expr;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Validity;
import org.jspecify.annotations.Nullable;

/** The rows of a block that an expression is to see, in rising order. This is how a guard hides the others. */
final class Rows {
    private final Block block;
    private final int @Nullable [] positions;
    private final int count;

    private Rows(Block block, int @Nullable [] positions, int count) {
        this.block = block;
        this.positions = positions;
        this.count = count;
    }

    static Rows all(Block block) {
        return new Rows(block, null, block.rowCount());
    }

    int count() {
        return count;
    }

    int blockSize() {
        return block.rowCount();
    }

    boolean isAll() {
        return positions == null;
    }

    /** Returns where the rows are in the block. Only the first {@link #count} entries have a meaning. */
    int[] positions() {
        return positions == null ? Vectors.identity(count) : positions;
    }

    Column column(int position) {
        return pick(block.column(position));
    }

    /** Picks these rows from a column that has all rows of the block. */
    Column pick(Column whole) {
        return positions == null ? whole : whole.take(positions, count);
    }

    /** Keeps some of these rows, given by rising indexes from 0 to {@link #count}. Takes the array over. */
    Rows keep(int[] indexes, int kept) {
        if (kept == count) {
            return this;
        }
        if (positions != null) {
            for (int i = 0; i < kept; i++) {
                indexes[i] = positions[indexes[i]];
            }
        }
        return new Rows(block, indexes, kept);
    }

    /** Keeps the rows whose flag is set and valid. */
    Rows where(boolean[] flags, Validity validity) {
        int[] indexes = new int[count];
        int kept = 0;
        for (int i = 0; i < indexes.length; i++) {
            // Writing always and advancing sometimes leaves no branch to mispredict.
            indexes[kept] = i;
            kept += flags[i] ? 1 : 0;
        }
        return keepValid(indexes, kept, validity);
    }

    /** Keeps the rows whose id is valid and points to a flag that is set. */
    Rows where(BooleanColumn entries, IntColumn ids) {
        boolean[] flags = Vectors.booleans(entries);
        int[] values = ids.array();
        int offset = ids.offset();
        int[] indexes = new int[count];
        int kept = 0;
        for (int i = 0; i < indexes.length; i++) {
            indexes[kept] = i;
            kept += flags[values[offset + i]] ? 1 : 0;
        }
        return keepValid(indexes, kept, ids.validity());
    }

    /** Does what {@link #keep} does, but drops nulls. */
    Rows keepValid(int[] indexes, int candidates, Validity validity) {
        if (!validity.mayHaveNulls()) {
            return keep(indexes, candidates);
        }
        int kept = 0;
        for (int i = 0; i < candidates; i++) {
            int index = indexes[i];
            indexes[kept] = index;
            kept += validity.isValid(index) ? 1 : 0;
        }
        return keep(indexes, kept);
    }

    /** Removes a subset of these rows. */
    Rows without(Rows subset) {
        if (subset.count == 0) {
            return this;
        }
        int[] mine = positions();
        int[] removed = subset.positions();
        int[] rest = new int[count - subset.count];
        for (int i = 0, next = 0, kept = 0; kept < rest.length; i++) {
            if (next < subset.count && removed[next] == mine[i]) {
                next++;
            } else {
                rest[kept++] = mine[i];
            }
        }
        return new Rows(block, rest, rest.length);
    }
}
