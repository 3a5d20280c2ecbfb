package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.function.RowPredicate;
import io.reactivedata.internal.bind.RowReader;
import java.util.function.IntFunction;

/** The kernels that call a user's function for each row or block. */
final class RowKernels {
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
}
