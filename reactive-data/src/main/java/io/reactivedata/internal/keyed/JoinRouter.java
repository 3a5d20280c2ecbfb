package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.internal.exchange.HashRouter;
import io.reactivedata.internal.exchange.Router;
import io.reactivedata.internal.plan.JoinSide;
import java.util.function.UnaryOperator;

/** Routes one side of a join by hash. Keys with a null match nothing, so they go where the other side has no rows. */
final class JoinRouter implements Router {
    private final JoinLayout layout;
    private final JoinSide side;
    private final Router byHash;

    JoinRouter(JoinLayout layout, JoinSide side, int depth) {
        this.layout = layout;
        this.side = side;
        this.byHash = new HashRouter(UnaryOperator.identity(), depth);
    }

    @Override
    public int partitions() {
        return byHash.partitions() + 2;
    }

    @Override
    public int[] route(Block block) {
        Block keys = layout.keys(side, block);
        int[] targets = byHash.route(keys);
        int forNulls = byHash.partitions() + side.pick(0, 1);
        for (Column key : keys.columns()) {
            for (int row = 0; key.validity().mayHaveNulls() && row < targets.length; row++) {
                targets[row] = key.isNull(row) ? forNulls : targets[row];
            }
        }
        return targets;
    }
}
