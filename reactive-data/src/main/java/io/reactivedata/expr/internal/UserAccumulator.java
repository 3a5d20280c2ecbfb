package io.reactivedata.expr.internal;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.expr.Aggregator;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Calls a user's {@link Aggregator}. Its states are objects only within one call, and else a column of structs. */
final class UserAccumulator<V, S, R> implements Accumulator {
    private final Aggregator<V, S, R> aggregator;
    private final Supervisor supervisor;
    private final Schema arguments;
    private final RowReader<V> valueReader;
    private final Binding<S> stateBinding;
    private final RowReader<S> stateReader;
    private final Binding<R> resultBinding;

    /** @param arguments the fields of the structs that are its values */
    UserAccumulator(Aggregator<V, S, R> aggregator, Schema arguments, Supervisor supervisor) {
        this.aggregator = aggregator;
        this.supervisor = supervisor;
        this.arguments = arguments;
        valueReader = Binding.of(aggregator.valueType()).reader(arguments);
        stateBinding = Binding.of(aggregator.stateType());
        stateReader = stateBinding.reader(stateBinding.schema());
        resultBinding = Binding.of(aggregator.resultType());
    }

    @Override
    public DataType stateType() {
        return DataType.struct(stateBinding.schema());
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        IntFunction<V> elements = valueReader.open(rowsOf(values, arguments));
        int[] ids = groups.ids();
        List<S> states = new ArrayList<>(groups.count());
        for (int group = 0; group < groups.count(); group++) {
            states.add(state("start", aggregator::start));
        }
        for (int row = 0; row < ids.length; row++) {
            if (!values.isNull(row)) {
                S soFar = states.get(ids[row]);
                V value = elements.apply(row);
                states.set(ids[row], state("add", () -> aggregator.add(soFar, value)));
            }
        }
        return stored(states);
    }

    @Override
    public Column combine(Column parts, Groups groups) {
        IntFunction<S> elements = stateReader.open(rowsOf(parts, stateBinding.schema()));
        int[] ids = groups.ids();
        List<S> states = new ArrayList<>(groups.count());
        for (int row = 0; row < ids.length; row++) {
            S later = elements.apply(row);
            if (ids[row] == states.size()) {
                states.add(later);
            } else {
                S earlier = states.get(ids[row]);
                states.set(ids[row], state("merge", () -> aggregator.merge(earlier, later)));
            }
        }
        return stored(states);
    }

    @Override
    public DataType resultType() {
        Schema schema = resultBinding.schema();
        return aggregator.resultType().isRecord() ? DataType.struct(schema) : schema.type(0);
    }

    @Override
    public Column finish(Column states) {
        IntFunction<S> elements = stateReader.open(rowsOf(states, stateBinding.schema()));
        RowWriter<R> results = resultBinding.writer(states.size());
        int[] places = new int[states.size()];
        long[] present = new long[Validity.wordsFor(places.length)];
        for (int group = 0; group < places.length; group++) {
            S state = elements.apply(group);
            R result = call(() -> aggregator.finish(state));
            if (result != null) {
                places[group] = results.size();
                present[group >>> 6] |= 1L << group;
                results.add(result);
            }
        }
        if (results.size() == 0) {
            return Column.constant(resultType(), null, places.length);
        }
        Block rows = results.build();
        Column column = aggregator.resultType().isRecord() ? structsOf(rows) : rows.column(0);
        return column.size() == places.length
                ? column
                : column.take(places, places.length).masked(Validity.of(present));
    }

    private S state(String method, Callable<@Nullable S> making) {
        return requireNonNull(call(() -> requireNonNull(making.call(), () -> method + " returned null")));
    }

    private <T> @Nullable T call(Callable<@Nullable T> function) {
        supervisor.checkRunning();
        try {
            return function.call();
        } catch (Throwable thrown) {
            throw supervisor.functionFailed(thrown);
        }
    }

    private Column stored(List<S> states) {
        RowWriter<S> writer = stateBinding.writer(states.size());
        states.forEach(writer::add);
        return structsOf(writer.build());
    }

    private static Block rowsOf(Column structs, Schema fields) {
        return Block.of(fields, structs.size(), ((StructColumn) structs).fields());
    }

    private static Column structsOf(Block rows) {
        return new StructColumn(rows.columns(), rows.rowCount(), Validity.ALL);
    }
}
