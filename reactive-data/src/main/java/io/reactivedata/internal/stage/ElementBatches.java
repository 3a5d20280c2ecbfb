package io.reactivedata.internal.stage;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Has the workers make a subscriber's elements, a slice of a block at a time. Objects take several times the memory of
 * their columns, so slices start small, for a subscriber that takes little, and stay small enough for the cache.
 */
public final class ElementBatches<T> {
    private static final int FIRST_ROWS = 256;
    private static final int MOST_VALUES = 1 << 16;
    private static final int BYTES_PER_OBJECT = 32;

    private final RowReader<T> reader;
    private final @Nullable CallSite boundAt;
    private final int columns;
    private final Scope scope;
    private long slicedRows;

    public ElementBatches(ElementType<T> type, Schema schema, Scope scope) {
        this.reader = type.detachedReader(schema);
        this.boundAt = type.claimedAt();
        this.columns = Math.max(1, schema.size());
        this.scope = scope;
    }

    public Flux<Task<List<T>>> tasks(Flux<Block> blocks) {
        return Fluxes.expand(blocks, block -> Flux.fromIterable(slices(block))).map(this::task);
    }

    private List<Block> slices(Block block) {
        List<Block> slices = new ArrayList<>();
        for (int first = 0; first < block.rowCount(); ) {
            long most = Math.min(Math.max(FIRST_ROWS, slicedRows), Math.max(1, MOST_VALUES / columns));
            int rows = (int) Math.min(most, block.rowCount() - first);
            slices.add(block.slice(first, rows));
            slicedRows += rows;
            first += rows;
        }
        return slices;
    }

    private Task<List<T>> task(Block slice) {
        long bytes = slice.bytes() + (long) BYTES_PER_OBJECT * columns * slice.rowCount();
        return new Task<>(
                bytes,
                scope.onWorker(
                        Mono.fromSupplier(() -> elements(slice)).onErrorMap(ValueException.class, this::located)),
                made -> bytes);
    }

    private ValueException located(ValueException error) {
        return boundAt == null ? error : Guard.located(error, boundAt);
    }

    private List<T> elements(Block slice) {
        IntFunction<T> elements = reader.open(slice);
        List<T> all = new ArrayList<>(slice.rowCount());
        for (int row = 0; row < slice.rowCount(); row++) {
            T element;
            try {
                element = elements.apply(row);
            } catch (ValueException e) {
                throw Guard.traced(e, slice, row);
            }
            if (element == null) {
                throw new ValueException("Cannot emit the null in column '"
                        + slice.schema().names().get(0)
                        + "': a Flux takes none. Filter such rows out, or read them as Row or a record");
            }
            all.add(element);
        }
        return all;
    }
}
