package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.function.RowFunction;
import io.reactivedata.function.RowPredicate;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The kernels that call a user's function for each row or block. */
public final class RowKernels {
    private RowKernels() {}

    static <T> Kernel filter(RowReader<T> reader, RowPredicate<? super T> predicate, Guard guard) {
        return block -> {
            IntFunction<T> elements = reader.open(block);
            Selection kept = new Selection(block.rowCount());
            for (int row = 0; row < block.rowCount(); row++) {
                guard.checkRunning();
                try {
                    if (predicate.test(elements.apply(row))) {
                        kept.add(row);
                    }
                } catch (Throwable thrown) {
                    guard.rowFailed(block, row, thrown);
                }
            }
            return kept.subsetOf(block);
        };
    }

    static <T, R> Kernel map(
            RowReader<T> reader, Binding<R> output, RowFunction<? super T, ? extends R> function, Guard guard) {
        return block -> {
            IntFunction<T> elements = reader.open(block);
            RowWriter<R> results = output.writer(block.rowCount());
            Selection kept = new Selection(block.rowCount());
            for (int row = 0; row < block.rowCount(); row++) {
                guard.checkRunning();
                try {
                    results.add(function.apply(elements.apply(row)));
                    kept.add(row);
                } catch (Throwable thrown) {
                    guard.rowFailed(block, row, thrown);
                }
            }
            return kept.trace(results.build(), block);
        };
    }

    static Kernel mapBlocks(Schema output, BlockFunction function, Guard guard) {
        return block -> {
            Block made;
            try {
                made = function.apply(block);
            } catch (Throwable thrown) {
                throw guard.functionFailed(thrown);
            }
            return guard.declared(output, made).withMetadata(block.metadata());
        };
    }

    /** Makes the element of each row, for a subscriber. */
    public static <T> List<T> elements(RowReader<T> reader, Block block) {
        IntFunction<T> elements = reader.open(block);
        List<T> all = new ArrayList<>(block.rowCount());
        for (int row = 0; row < block.rowCount(); row++) {
            T element = elements.apply(row);
            if (element == null) {
                throw new ValueException("Cannot emit the null in column '"
                        + block.schema().names().get(0)
                        + "': a Flux takes none. Filter such rows out, or read them as Row or a record");
            }
            all.add(element);
        }
        return all;
    }
}
