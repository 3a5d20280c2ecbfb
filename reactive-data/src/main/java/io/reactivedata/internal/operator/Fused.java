package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/** Takes a block through several steps, depth first, with a stack of its own in place of the thread's. */
final class Fused extends Expansion {
    private final List<Operator> steps;

    private Fused(List<Operator> steps) {
        this.steps = steps;
    }

    static boolean takes(Operator operator) {
        return operator instanceof PerBlock || operator instanceof Expansion;
    }

    static Operator of(List<Operator> steps) {
        if (steps.size() == 1) {
            return steps.get(0);
        }
        return steps.stream().allMatch(PerBlock.class::isInstance)
                ? new PerBlock(Kernel.inTurn(
                        steps.stream().map(step -> ((PerBlock) step).kernel()).toList()))
                : new Fused(steps);
    }

    @Override
    Supplier<Block> expand(Block input) {
        Deque<Supplier<Block>> open = new ArrayDeque<>(List.of(outputOf(steps.get(0), input)));
        return () -> {
            while (true) {
                Block block = open.element().get();
                if (block.rowCount() > 0 ? open.size() == steps.size() : open.size() == 1) {
                    return block;
                } else if (block.rowCount() > 0) {
                    open.push(outputOf(steps.get(open.size()), block));
                } else {
                    open.pop();
                }
            }
        };
    }

    private static Supplier<Block> outputOf(Operator step, Block input) {
        if (step instanceof Expansion expansion) {
            return expansion.expand(input);
        }
        Queue<Block> once = new ArrayDeque<>(List.of(((PerBlock) step).kernel().process(input)));
        return () -> once.isEmpty() ? END : once.remove();
    }
}
