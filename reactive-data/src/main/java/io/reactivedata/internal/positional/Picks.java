package io.reactivedata.internal.positional;

import io.reactivedata.block.Schema;
import io.reactivedata.internal.key.KeyCodes;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.SplitOps;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** Keeps some rows as they stream by, each by its position or its key alone. */
final class Picks {
    private Picks() {}

    static Operator share(SplitOps.Share op, Positions positions) {
        return blocks -> positions.map(blocks, (block, first) -> {
            int start = Math.floorMod(op.index() - first, op.of());
            int[] rows = new int[Math.floorDiv(block.rowCount() - start - 1, op.of()) + 1];
            Arrays.setAll(rows, i -> start + i * op.of());
            return block.take(rows, rows.length);
        });
    }

    static Operator sample(SplitOps.Sample op, Positions positions) {
        Draws draws = Draws.forSample(op.seed());
        return byPosition(positions, position -> draws.picks(position, op.fraction()));
    }

    static Operator side(SplitOps.ByPosition op, Positions positions) {
        return byPosition(positions, isOn(op.side()));
    }

    static Operator side(SplitOps.ByKey op, Schema input) {
        Schema keys = input.select(op.keys());
        LongPredicate kept = isOn(op.side());
        return blocks -> blocks.map(block -> {
                    long[] hashes = KeyCodes.hashes(ColumnKernels.project(block, keys), 0);
                    return ColumnKernels.where(block, row -> kept.test(hashes[row]));
                })
                .filter(block -> block.rowCount() > 0);
    }

    private static LongPredicate isOn(SplitOps.Side side) {
        Draws draws = Draws.forSplit(side.seed());
        return index -> draws.picks(index, side.fraction()) == side.isTest();
    }

    private static Operator byPosition(Positions positions, LongPredicate kept) {
        return blocks ->
                positions.map(blocks, (block, first) -> ColumnKernels.where(block, row -> kept.test(first + row)));
    }
}
