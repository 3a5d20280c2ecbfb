package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.Probe;
import io.reactivedata.internal.monitor.Stopwatch;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Counts and times the operators inside a task, and keeps them fit to be fused. */
public final class Metering {
    private Metering() {}

    /** Returns an operator that does the same, and reports its time and its output. */
    public static Operator of(Operator operator, OperatorMeter meter) {
        return of(operator, meter, meter::count);
    }

    /** Reports only the time, for the first half of a reduction, whose blocks are not its output. */
    public static Operator timing(Operator operator, OperatorMeter meter) {
        return of(operator, meter, block -> block);
    }

    private static Operator of(Operator operator, OperatorMeter meter, UnaryOperator<Block> count) {
        if (operator instanceof PerBlock perBlock) {
            return new PerBlock(block ->
                    count.apply(Stopwatch.charge(meter, () -> perBlock.kernel().process(block))));
        } else if (operator instanceof Expansion expansion) {
            return new Expansion() {
                @Override
                Supplier<Block> expand(Block block) {
                    Supplier<Block> output = Stopwatch.charge(meter, () -> expansion.expand(block));
                    return () -> count.apply(Stopwatch.charge(meter, output));
                }
            };
        }
        return blocks ->
                Probe.outOf(meter, operator.apply(Probe.into(meter, blocks))).map(count);
    }
}
