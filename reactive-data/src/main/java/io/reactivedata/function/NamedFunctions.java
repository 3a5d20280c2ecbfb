package io.reactivedata.function;

import io.reactivedata.block.Block;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** Each shape of function, with a name. */
final class NamedFunctions {
    private NamedFunctions() {}

    record OfRow<T, R>(@Override FunctionName functionName, RowFunction<T, R> body)
            implements Named, RowFunction<T, R> {
        @Override
        public R apply(T row) throws Exception {
            return body.apply(row);
        }
    }

    record OfPredicate<T>(@Override FunctionName functionName, RowPredicate<T> body) implements Named, RowPredicate<T> {
        @Override
        public boolean test(T row) throws Exception {
            return body.test(row);
        }
    }

    record OfMerger<T>(@Override FunctionName functionName, RowMerger<T> body) implements Named, RowMerger<T> {
        @Override
        public T merge(T earlier, T later) throws Exception {
            return body.merge(earlier, later);
        }
    }

    record OfBlock(@Override FunctionName functionName, BlockFunction body) implements Named, BlockFunction {
        @Override
        public Block apply(Block block) throws Exception {
            return body.apply(block);
        }
    }

    record OfOpener(@Override FunctionName functionName, BatchMapper.Opener body) implements Named, BatchMapper.Opener {
        @Override
        public BatchMapper open() throws Exception {
            return body.open();
        }
    }

    record OfTransformer(@Override FunctionName functionName, BlockTransformer body)
            implements Named, BlockTransformer {
        @Override
        public Publisher<Block> apply(Flux<Block> blocks) throws Exception {
            return body.apply(blocks);
        }
    }
}
