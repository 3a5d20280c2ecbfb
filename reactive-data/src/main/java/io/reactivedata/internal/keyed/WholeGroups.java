package io.reactivedata.internal.keyed;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.function.RowFunction;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.key.KeyChains;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Calls a function with all the rows of each key, which pass through the exchange as they are. */
final class WholeGroups<T, R> implements Grouping.Reducer {
    private final Schema keys;
    private final RowReader<T> reader;
    private final Binding<R> output;
    private final RowFunction<? super List<T>, ? extends Iterable<? extends R>> function;
    private final Guard guard;

    WholeGroups(KeyedOps.MapGroups<T, R> op, Schema input, Guard guard) {
        this.keys = input.select(op.keys());
        this.reader = op.in().reader(input);
        this.output = op.out().writing();
        this.function = op.function();
        this.guard = guard;
    }

    @Override
    public Block keysOf(Block rows) {
        return ColumnKernels.project(rows, keys);
    }

    @Override
    public Block partial(Block rows) {
        return rows;
    }

    @Override
    public Block combine(Block rows) {
        return rows;
    }

    @Override
    public Block finish(Block rows) {
        KeyChains chains = new KeyChains(new KeyTable(keysOf(rows)));
        IntFunction<T> elements = reader.open(rows);
        RowWriter<R> results = output.writer(chains.keys());
        for (int key = 0; key < chains.keys(); key++) {
            guard.checkRunning();
            List<T> group = new ArrayList<>();
            for (int row = chains.first(key); row != KeyChains.END; row = chains.next(row)) {
                group.add(elements.apply(row));
            }
            call(group, results);
        }
        return results.build();
    }

    private void call(List<T> group, RowWriter<R> results) {
        try {
            requireNonNull(function.apply(group), "it returned null").forEach(results::add);
        } catch (ValueException e) {
            throw e;
        } catch (Throwable thrown) {
            throw guard.functionFailed(thrown);
        }
    }
}
