package io.reactivedata.internal.keyed;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.function.RowMerger;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.key.KeyChains;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.function.IntFunction;
import reactor.core.publisher.Flux;

/** Merges the rows of each key with a user's function. The keys travel apart, so the function may change anything. */
final class MergedRows<T> implements Reducer {
    private final Binding<T> binding;
    private final RowReader<T> rowReader;
    private final RowReader<T> stateReader;
    private final StateLayout layout;
    private final RowMerger<T> merger;
    private final Guard guard;

    MergedRows(KeyedOps.Reduce<T> op, Schema input, Guard guard) {
        this.binding = op.binding(input);
        this.rowReader = op.type().reader(input);
        this.stateReader = op.type().reader(binding.schema());
        this.layout = new StateLayout(input.select(op.keys()), binding.schema());
        this.merger = op.merger();
        this.guard = guard;
    }

    @Override
    public Block keysOf(Block states) {
        return layout.keysOf(states);
    }

    @Override
    public Block partial(Block rows) {
        return layout.reduce(layout.keysOfRows(rows), table -> merged(table, rowReader.open(rows)));
    }

    @Override
    public Block combine(Block states) {
        Block values = layout.valuesOf(states);
        return layout.reduce(
                keysOf(states),
                table -> table.size() == values.rowCount() ? values : merged(table, stateReader.open(values)));
    }

    @Override
    public Flux<Block> finish(Block states) {
        return Flux.just(layout.valuesOf(states));
    }

    private Block merged(KeyTable table, IntFunction<T> elements) {
        KeyChains chains = new KeyChains(table);
        RowWriter<T> results = binding.writer(chains.keys());
        for (int key = 0; key < chains.keys(); key++) {
            int first = chains.first(key);
            T soFar = elements.apply(first);
            for (int row = chains.next(first); row != KeyChains.END; row = chains.next(row)) {
                soFar = merge(soFar, elements.apply(row));
            }
            results.add(soFar);
        }
        return results.build();
    }

    private T merge(T earlier, T later) {
        guard.checkRunning();
        try {
            return requireNonNull(merger.merge(earlier, later), "it returned null");
        } catch (Throwable thrown) {
            throw guard.functionFailed(thrown);
        }
    }
}
