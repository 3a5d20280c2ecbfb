package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A source with a task for each of some blocks, which keep their encodings. */
public record BlocksSource(Schema schema, List<Block> blocks) implements Source, Table {
    /** Cuts a block at random places. */
    public static BlocksSource cutting(Block block, int mostRows, Random random) {
        List<Block> blocks = new ArrayList<>();
        int first = 0;
        while (first < block.rowCount()) {
            int rows = Math.min(block.rowCount() - first, random.nextInt(mostRows + 1));
            blocks.add(block.slice(first, rows));
            first += rows;
        }
        return new BlocksSource(block.schema(), blocks);
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        return Mono.just(blocks.stream().<ReadTask>map(Part::new).toList());
    }

    @Override
    public String toString() {
        return "blocks";
    }

    private record Part(Block block) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(block.rowCount(), block.bytes());
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return Flux.just(block);
        }
    }
}
