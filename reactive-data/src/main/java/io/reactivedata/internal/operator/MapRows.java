package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.function.RowFunction;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.plan.FunctionOps;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Calls a function for each row. A block makes one block, or several if the results are large. */
final class MapRows<T, R> extends Expansion {
    private final RowReader<T> reader;
    private final Binding<R> output;
    private final RowFunction<? super T, ? extends R> function;
    private final Guard guard;

    MapRows(FunctionOps.MapRows<T, R> op, Schema input, Guard guard) {
        this.reader = op.in().reader(input);
        this.output = op.out().writing();
        this.function = op.function();
        this.guard = guard;
    }

    @Override
    Supplier<Block> expand(Block block) {
        IntFunction<T> elements = reader.open(block);
        return new Supplier<>() {
            private int done;

            @Override
            public Block get() {
                int end = block.rowCount();
                if (done == end) {
                    return END;
                }
                RowWriter<R> results = output.writer(end - done);
                Selection kept = new Selection(end - done);
                int row = done;
                for (; row < end && !results.isFull(); row++) {
                    guard.checkRunning();
                    try {
                        results.add(function.apply(elements.apply(row)));
                        kept.add(row);
                    } catch (Throwable thrown) {
                        guard.rowFailed(block, row, thrown);
                    }
                }
                done = row;
                return kept.trace(results.build(), block);
            }
        };
    }
}
