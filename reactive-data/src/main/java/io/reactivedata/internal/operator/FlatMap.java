package io.reactivedata.internal.operator;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.function.RowFunction;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.plan.FunctionOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Calls a function for each row, and takes the elements that it returns only as blocks are requested. */
final class FlatMap<T, R> extends Expansion {
    private final RowReader<T> reader;
    private final Binding<R> output;
    private final RowFunction<? super T, ? extends Iterable<? extends R>> function;
    private final Guard guard;
    private final int blockRows;

    FlatMap(FunctionOps.FlatMapRows<T, R> op, Schema input, Guard guard, int blockRows) {
        this.reader = op.in().reader(input);
        this.output = op.out().writing();
        this.function = op.function();
        this.guard = guard;
        this.blockRows = blockRows;
    }

    @Override
    Supplier<Block> expand(Block block) {
        IntFunction<T> elements = reader.open(block);
        return new Supplier<>() {
            private int row = -1;
            private Iterator<? extends R> pending = Collections.emptyIterator();

            @Override
            public Block get() {
                RowWriter<R> results = output.writer(block.rowCount());
                Selection rows = new Selection(block.rowCount());
                while (row < block.rowCount() && results.size() < blockRows && !results.isFull()) {
                    guard.checkRunning();
                    try {
                        if (pending.hasNext()) {
                            results.add(pending.next());
                            rows.add(row);
                        } else {
                            pending = Collections.emptyIterator();
                            if (++row < block.rowCount()) {
                                pending = resultsOf(elements.apply(row));
                            }
                        }
                    } catch (Throwable thrown) {
                        guard.rowFailed(block, row, thrown);
                    }
                }
                return rows.trace(results.build(), block);
            }
        };
    }

    private Iterator<? extends R> resultsOf(T element) throws Exception {
        Iterable<? extends R> results = requireNonNull(function.apply(element), "it returned null");
        if (!guard.setsRowsAside()) {
            return results.iterator();
        }
        // A row is set aside whole, so all its results must prove good before the first goes on.
        List<R> checked = new ArrayList<>();
        results.forEach(checked::add);
        RowWriter<R> trial = output.writer(checked.size());
        checked.forEach(trial::add);
        return checked.iterator();
    }
}
