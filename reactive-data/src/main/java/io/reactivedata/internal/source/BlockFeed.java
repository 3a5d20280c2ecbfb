package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.internal.operator.Regroup;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Blocks that another run has made, or is making. */
public record BlockFeed(String name, Schema schema, Flux<Block> blocks, TaskEstimate estimate, boolean isRepeatable)
        implements Source, Table, ReadTask {
    /** Returns a source of one or more blocks, which it keeps in memory. */
    public static BlockFeed of(String name, List<Block> blocks) {
        TaskEstimate size = TaskEstimate.exactly(Regroup.rows(blocks), Regroup.bytes(blocks));
        return new BlockFeed(name, blocks.get(0).schema(), Flux.fromIterable(blocks), size, true);
    }

    /** Returns a source of blocks that are yet to come, and can be read once. */
    public static BlockFeed live(String name, Schema schema, Flux<Block> blocks) {
        return new BlockFeed(name, schema, blocks, TaskEstimate.about(1, Long.BYTES), false);
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        return Mono.just(List.of(this));
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return blocks;
    }

    @Override
    public String toString() {
        return name;
    }
}
