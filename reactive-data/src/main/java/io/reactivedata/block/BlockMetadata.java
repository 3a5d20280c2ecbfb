package io.reactivedata.block;

import java.util.List;

/**
 * What travels with a block.
 *
 * @param task the read task that the block descends from, counted from 0 within its read, or -1 if there is none
 * @param rowOffset how many rows that task had read before the block
 * @param writeResults the parts that the run's writes have finished since the block before
 */
public record BlockMetadata(int task, long rowOffset, List<WriteResult> writeResults) {
    public static final BlockMetadata NONE = new BlockMetadata(-1, 0, List.of());

    public BlockMetadata {
        writeResults = List.copyOf(writeResults);
    }
}
