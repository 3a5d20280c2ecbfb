package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds back the few rows that a chunk has for each of many partitions, until they are worth encoding or memory is short. */
final class GatheredRows {
    /** Roughly the objects behind one column of a block, which outweigh a few values. */
    private static final int COLUMN_OVERHEAD = 128;

    private static final int TINY_ROWS = 512;
    private static final int MAX_TINY_BLOCKS = 3;

    private final int chunkRows;
    private final long chunkBytes;
    private final long budget;
    private final Map<String, Batch> batches = new LinkedHashMap<>();
    private long bytes;

    /** The rows that wait for one partition. */
    static final class Batch {
        final String partition;
        final List<Block> blocks = new ArrayList<>();
        private int rows;
        private long bytes;

        private Batch(String partition) {
            this.partition = partition;
        }
    }

    GatheredRows(int chunkRows, long chunkBytes, long budget) {
        this.chunkRows = chunkRows;
        this.chunkBytes = chunkBytes;
        this.budget = budget;
    }

    /** Copies a few rows out of their dictionaries, which they would keep in memory without being charged for it. */
    static Block detach(Block block) {
        return block.rowCount() >= TINY_ROWS
                ? block
                : block.withColumns(
                        block.schema(),
                        block.columns().stream().map(Column::flat).toList());
    }

    /** Adds rows, and hands back their partition's batch if that is now full. */
    Optional<Batch> add(String partition, Block block) {
        Batch batch = batches.computeIfAbsent(partition, Batch::new);
        batch.blocks.add(block);
        batch.rows += block.rowCount();
        long size = batch.bytes + weight(block);
        if (batch.rows < TINY_ROWS && batch.blocks.size() > MAX_TINY_BLOCKS) {
            Block joined = Block.concat(batch.blocks);
            batch.blocks.clear();
            batch.blocks.add(joined);
            size = weight(joined);
        }
        bytes += size - batch.bytes;
        batch.bytes = size;
        return batch.rows >= chunkRows || batch.bytes >= chunkBytes ? take(partition) : Optional.empty();
    }

    Optional<Batch> take(String partition) {
        Optional<Batch> batch = Optional.ofNullable(batches.remove(partition));
        batch.ifPresent(taken -> bytes -= taken.bytes);
        return batch;
    }

    /** If the budget is spent, hands back the largest batches, enough to free half of it. */
    List<Batch> takeExcess() {
        if (bytes <= budget) {
            return List.of();
        }
        List<Batch> largestFirst = new ArrayList<>(batches.values());
        largestFirst.sort(Comparator.comparingLong(batch -> -batch.bytes));
        int count = 0;
        while (bytes > budget / 2) {
            take(largestFirst.get(count++).partition);
        }
        return largestFirst.subList(0, count);
    }

    List<Batch> takeAll() {
        List<Batch> all = List.copyOf(batches.values());
        batches.clear();
        bytes = 0;
        return all;
    }

    private static long weight(Block block) {
        return block.bytes() + (long) COLUMN_OVERHEAD * (block.schema().size() + 1);
    }
}
