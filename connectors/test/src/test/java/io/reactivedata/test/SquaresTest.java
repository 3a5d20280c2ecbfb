package io.reactivedata.test;

import io.reactivedata.Catalog;
import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import java.util.List;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Holds the manual's example of a source to the contract. */
class SquaresTest extends SourceContract {
    record Squares(int count) implements Source, Table {
        @Override
        public Mono<Table> open(OpenRequest request) {
            return Mono.just(this);
        }

        @Override
        public Schema schema() {
            return Schema.of("square", DataType.LONG);
        }

        @Override
        public Mono<List<ReadTask>> scan(ScanRequest request) {
            return Mono.just(List.of(new Piece(count, request.columns())));
        }

        @Override
        public Description describe() {
            return Description.of("squares").with("count", count);
        }

        record Piece(int count, Schema columns) implements ReadTask {
            @Override
            public TaskEstimate estimate() {
                return TaskEstimate.exactly(count, 8L * count);
            }

            @Override
            public Flux<Block> read(ReadContext context) {
                return Flux.range(0, count)
                        .map(n -> (long) n * n)
                        .buffer(context.blockRows())
                        .map(values -> Block.of(
                                columns,
                                values.size(),
                                columns.size() == 0 ? List.of() : List.of(Column.of(DataType.LONG, values))));
            }
        }
    }

    @Override
    protected Block sample() {
        return Block.of(
                Schema.of("square", DataType.LONG),
                500,
                List.of(LongColumn.of(LongStream.range(0, 500).map(n -> n * n).toArray())));
    }

    @Override
    protected Source sourceOf(Block rows) {
        return new Squares(rows.rowCount());
    }

    @Override
    protected Catalog catalog() {
        return Catalog.empty().source("squares", options -> new Squares(options.get("count", Integer.class)));
    }
}
