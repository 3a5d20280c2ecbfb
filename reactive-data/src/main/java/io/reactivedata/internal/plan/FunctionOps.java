package io.reactivedata.internal.plan;

import io.reactivedata.block.Schema;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.function.BlockTransformer;
import io.reactivedata.function.RowFunction;
import io.reactivedata.function.RowPredicate;
import reactor.core.publisher.Mono;

/** The operations that run a user's function. Each declares its output, so that planning never calls it. */
public final class FunctionOps {
    private FunctionOps() {}

    public record FilterRows<T>(ElementType<T> in, RowPredicate<? super T> predicate) implements Op {
        @Override
        public String toString() {
            return "filter(function)";
        }
    }

    /** Makes each element and drops it again, so that a row which does not bind goes no further. */
    public record CheckRows(ElementType<?> in) implements Op {
        @Override
        public String toString() {
            return "check(" + in + ")";
        }
    }

    public record MapRows<T, R>(ElementType<T> in, ElementType<R> out, RowFunction<? super T, ? extends R> function)
            implements Op {
        @Override
        public Schema schema(Schema input) {
            return out.writing().schema();
        }

        @Override
        public boolean keepsRowCount() {
            return true;
        }

        @Override
        public String toString() {
            return "map(" + out + ")";
        }
    }

    public record FlatMapRows<T, R>(
            ElementType<T> in, ElementType<R> out, RowFunction<? super T, ? extends Iterable<? extends R>> function)
            implements Op {
        @Override
        public Schema schema(Schema input) {
            return out.writing().schema();
        }

        @Override
        public String toString() {
            return "flatMap(" + out + ")";
        }
    }

    public record MapAsync<T, R>(
            ElementType<T> in,
            ElementType<R> out,
            RowFunction<? super T, ? extends Mono<? extends R>> function,
            AsyncOptions options)
            implements Op {
        @Override
        public Schema schema(Schema input) {
            return out.writing().schema();
        }

        @Override
        public boolean isNarrow() {
            return false;
        }

        @Override
        public boolean worksInSlices() {
            return true;
        }

        @Override
        public String toString() {
            return "mapAsync(" + out + ")";
        }
    }

    public record MapBlocks(Schema output, BlockFunction function) implements Op {
        @Override
        public Schema schema(Schema input) {
            return output;
        }

        @Override
        public String toString() {
            return "mapBlocks(" + output + ")";
        }
    }

    public record TransformBlocks(Schema output, BlockTransformer transformer) implements Op {
        @Override
        public Schema schema(Schema input) {
            return output;
        }

        @Override
        public boolean isNarrow() {
            return false;
        }

        @Override
        public boolean worksInEpochs() {
            return true;
        }

        @Override
        public String toString() {
            return "transformBlocks(" + output + ")";
        }
    }
}
