package io.reactivedata.internal.keyed;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.function.RowFunction;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.key.KeyChains;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/**
 * Calls a function with all the rows of each key, which pass through the exchange as they are. What it returns is taken
 * only as blocks are requested.
 */
final class WholeGroups<T, R> implements Reducer {
    private final Schema keys;
    private final RowReader<T> reader;
    private final RowReader<T> detachedReader;
    private final Binding<R> output;
    private final RowFunction<? super List<T>, ? extends Iterable<? extends R>> function;
    private final Guard guard;
    private final int blockRows;

    WholeGroups(KeyedOps.MapGroups<T, R> op, Schema input, Guard guard, int blockRows) {
        this.keys = input.select(op.keys());
        this.reader = op.in().reader(input);
        this.detachedReader = op.in().detachedReader(input);
        this.output = op.out().writing();
        this.function = op.function();
        this.guard = guard;
        this.blockRows = blockRows;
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
    public Flux<Block> finish(Block rows) {
        KeyChains chains = new KeyChains(new KeyTable(keysOf(rows)));
        IntFunction<T> elements = reader.open(rows);
        return resultsOf(IntStream.range(0, chains.keys())
                .mapToObj(key -> {
                    List<T> group = new ArrayList<>();
                    for (int row = chains.first(key); row != KeyChains.END; row = chains.next(row)) {
                        group.add(elements.apply(row));
                    }
                    return Collections.unmodifiableList(group);
                })
                .iterator());
    }

    @Override
    public Flux<Block> finishLarge(Partition group, Exchange exchange) {
        List<T> rows = new PagedRows<>(group, detachedReader, guard);
        return exchange.workspace()
                .onWorker(resultsOf(Collections.singleton(rows).iterator()));
    }

    private Flux<Block> resultsOf(Iterator<List<T>> groups) {
        return Flux.generate(() -> new Results(groups), Results::emit);
    }

    /** A position among the results of some groups. */
    private final class Results {
        private final Iterator<List<T>> groups;
        private Iterator<? extends R> pending = Collections.emptyIterator();

        Results(Iterator<List<T>> groups) {
            this.groups = groups;
        }

        Results emit(SynchronousSink<Block> sink) {
            RowWriter<R> results = output.writer(0);
            boolean more = true;
            while (more && results.size() < blockRows && !results.isFull()) {
                guard.checkRunning();
                more = advance(results);
            }
            if (results.size() > 0) {
                sink.next(results.build());
            }
            if (!more) {
                sink.complete();
            }
            return this;
        }

        /** Adds a result or starts the next group, unless there is neither. */
        private boolean advance(RowWriter<R> results) {
            try {
                if (pending.hasNext()) {
                    results.add(pending.next());
                } else if (groups.hasNext()) {
                    pending = requireNonNull(function.apply(groups.next()), "it returned null")
                            .iterator();
                } else {
                    return false;
                }
                return true;
            } catch (ValueException e) {
                throw e;
            } catch (Throwable thrown) {
                throw guard.functionFailed(thrown);
            }
        }
    }
}
