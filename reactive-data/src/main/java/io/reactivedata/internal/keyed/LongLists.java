package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.SortKey;
import io.reactivedata.expr.internal.Accumulator;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.expr.internal.Collect;
import io.reactivedata.expr.internal.DistinctCount;
import io.reactivedata.expr.internal.Listing;
import io.reactivedata.expr.internal.Quantiles;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The aggregates that list their values, for one group whose values do not fit in a task. The values stream from the
 * group's states into a {@link Grouping} to be counted, or a {@link Sorting} to be ranked, on all threads.
 */
final class LongLists {
    private static final String VALUE = "value";

    /** Lists up to this size pass under any budget, as a block does. */
    private static final long SHORT_BYTES = 16 << 20;

    private static final long MAX_BYTES = 1 << 30;

    private final String name;
    private final List<Accumulator> accumulators;
    private final List<Integer> places;
    private final StateLayout layout;
    private final Partition group;
    private final Guard guard;
    private final Exchange exchange;
    private final long[] counts;
    private long collectedBytes;

    LongLists(
            String name,
            BoundAggregates aggregates,
            StateLayout layout,
            Partition group,
            Guard guard,
            Exchange exchange) {
        this.name = name;
        this.accumulators = aggregates.accumulators();
        this.places = IntStream.range(0, accumulators.size())
                .filter(place -> accumulators.get(place) instanceof Listing)
                .boxed()
                .toList();
        this.layout = layout;
        this.group = group;
        this.guard = guard;
        this.exchange = exchange;
        this.counts = new long[accumulators.size()];
    }

    /** Notes how long the lists of some states are, and returns the states with empty ones. Each must pass here once. */
    Block measuredAndEmptied(Block states) {
        List<Column> columns = new ArrayList<>(layout.valuesOf(states).columns());
        int rows = states.rowCount();
        for (int place : places) {
            Column values = Listing.valuesOf(columns.get(place));
            counts[place] += values.size();
            collectedBytes += accumulators.get(place) instanceof Collect ? values.bytes() : 0;
            columns.set(place, new ListColumn(values.take(new int[0], 0), new int[rows + 1], rows, Validity.ALL));
        }
        return layout.states(layout.keysOf(states), columns);
    }

    /** Returns the result of each aggregate that lists values, by its place among the accumulators. */
    Mono<Map<Integer, Column>> results(Block key) {
        long most = Math.min(MAX_BYTES, Math.max(SHORT_BYTES, exchange.memoryBudget() / 2));
        if (collectedBytes > most) {
            throw new ValueException("Cannot collect " + collectedBytes + " bytes of values into one row"
                    + (key.schema().size() == 0 ? "" : ", for " + key.row(0)) + ": the most is " + most
                    + ". Use mapGroups" + (most < MAX_BYTES ? ", or raise the engine's memoryBudget" : ""));
        }
        return Flux.fromIterable(places)
                .concatMap(place -> result(place).map(column -> Map.entry(place, column)), 0)
                .collect(HashMap::new, (results, result) -> results.put(result.getKey(), result.getValue()));
    }

    private Mono<Column> result(int place) {
        Accumulator accumulator = accumulators.get(place);
        Schema schema = Schema.of(VALUE, accumulator.stateType().elementType());
        Flux<Block> values = exchange.inParallel(
                name,
                group.flux()
                        .map(parcel -> exchange.task(parcel.bytes(), () -> {
                            Column listed = Listing.valuesOf(
                                    layout.valuesOf(parcel.read()).column(place));
                            return Block.of(schema, listed.size(), List.of(listed));
                        })));
        if (accumulator instanceof DistinctCount) {
            return countDistinct(values, schema);
        }
        return accumulator instanceof Quantiles quantiles
                ? ranked(values, quantiles.picker(counts[place]))
                : collect(values, schema.type(0), (int) counts[place]);
    }

    private Mono<Column> countDistinct(Flux<Block> values, Schema schema) {
        return Grouping.of(new KeyedOps.Distinct(List.of(VALUE)), schema, guard, exchange)
                .gather(values)
                .reduce(0L, (count, different) -> count + different.rowCount())
                .map(LongColumn::of);
    }

    private Mono<Column> ranked(Flux<Block> values, Quantiles.Picker picker) {
        return new Sorting(new KeyedOps.Sort(List.of(SortKey.asc(VALUE))), exchange)
                .apply(values)
                .any(sorted -> picker.pickFrom((DoubleColumn) sorted.column(0).flat()))
                .map(done -> picker.result());
    }

    private static Mono<Column> collect(Flux<Block> values, DataType type, int count) {
        return values.collect(() -> ColumnBuilder.of(type, count), (all, some) -> all.appendAll(some.column(0)))
                .map(all -> new ListColumn(all.build(), new int[] {0, count}, 1, Validity.ALL));
    }
}
