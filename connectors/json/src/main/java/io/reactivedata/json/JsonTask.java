package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.text.internal.Piece;
import reactor.core.publisher.Flux;

/** Reads one piece of a file. */
record JsonTask(Piece piece, JsonScan scan) implements ReadTask {
    /** Keys and punctuation are about half of the text, and take no room in a block. */
    private static final double VALUE_SHARE = 0.5;

    @Override
    public TaskEstimate estimate() {
        return piece.estimate(
                VALUE_SHARE * scan.wanted().size() / Math.max(1, scan.columns().size()));
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return BlockReader.flux(() -> new JsonReader(piece.open(), estimate().rows(), scan, context));
    }
}
