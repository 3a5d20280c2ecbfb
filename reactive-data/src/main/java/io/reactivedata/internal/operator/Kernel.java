package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import java.util.List;

/** Makes one block of another, on any number of threads at once. */
@FunctionalInterface
interface Kernel {
    Block process(Block block);

    static Kernel inTurn(List<Kernel> kernels) {
        Kernel[] steps = kernels.toArray(Kernel[]::new);
        return input -> {
            Block block = input;
            for (int i = 0; i < steps.length && block.rowCount() > 0; i++) {
                block = steps[i].process(block);
            }
            return block;
        };
    }
}
