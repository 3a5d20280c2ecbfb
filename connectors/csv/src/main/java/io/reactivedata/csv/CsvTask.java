package io.reactivedata.csv;

import io.reactivedata.block.Block;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.text.internal.Piece;
import reactor.core.publisher.Flux;

/** Reads one piece of a file. */
record CsvTask(Piece piece, CsvScan scan) implements ReadTask {
    @Override
    public TaskEstimate estimate() {
        return piece.estimate(Math.min(1, (double) scan.columns().size() / scan.width()));
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return BlockReader.flux(() -> new CsvReader(piece.open(), scan, context));
    }
}
