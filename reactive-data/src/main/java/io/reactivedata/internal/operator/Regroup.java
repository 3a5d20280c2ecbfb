package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.function.BatchSize;
import io.reactivedata.internal.flow.Fluxes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Cuts a stream of rows at new places, without copying. A group leaves as soon as it is complete. */
public final class Regroup<T> {
    private final LongUnaryOperator rowsOfGroup;
    private final long maxBytes;
    private final Function<Block, T> keep;
    private List<T> open = new ArrayList<>();
    private long openRows;
    private long openBytes;
    private long finishedGroups;

    private Regroup(LongUnaryOperator rowsOfGroup, long maxBytes, Function<Block, T> keep) {
        this.keep = keep;
        this.rowsOfGroup = rowsOfGroup;
        this.maxBytes = maxBytes;
    }

    /** Cuts each block into slices of at most so many rows. A block without rows makes none. */
    public static Flux<Block> atMost(Flux<Block> blocks, int rows) {
        return Fluxes.expand(
                blocks,
                block -> Flux.range(0, Math.floorDiv(block.rowCount() - 1, rows) + 1)
                        .map(index -> block.slice(index * rows, Math.min(rows, block.rowCount() - index * rows))));
    }

    /** Groups rows by a fixed number. A group that reaches the size in bytes ends early. */
    public static Flux<List<Block>> every(Flux<Block> blocks, int rows, long maxBytes) {
        return every(blocks, rows, maxBytes, block -> block);
    }

    /** Does the same, and keeps each slice in the given way while its group fills. */
    public static <T> Flux<List<T>> every(Flux<Block> blocks, int rows, long maxBytes, Function<Block, T> keep) {
        return regroup(blocks, group -> rows, maxBytes, keep);
    }

    /** Groups rows by an exact number, whatever their size. */
    public static Flux<List<Block>> exactly(Flux<Block> blocks, BatchSize size) {
        return every(blocks, size.rows(), Long.MAX_VALUE)
                .filter(group -> !size.dropsLast() || rows(group) == size.rows());
    }

    public static long rows(List<Block> group) {
        return group.stream().mapToLong(Block::rowCount).sum();
    }

    public static long bytes(List<Block> group) {
        return group.stream().mapToLong(Block::bytes).sum();
    }

    /**
     * Makes {@code count} blocks that differ by at most a row, if there are as many rows as expected. If there are
     * more, the last block takes them. A block that reaches the size in bytes ends early.
     */
    public static Flux<Block> evenly(Flux<Block> blocks, long expectedRows, long count, long maxBytes) {
        return evenGroups(blocks, expectedRows, count, maxBytes).map(Block::concat);
    }

    /** Does the same, but leaves it to the caller to make a block of each group. */
    public static Flux<List<Block>> evenGroups(Flux<Block> blocks, long expectedRows, long count, long maxBytes) {
        long least = Math.max(1, expectedRows / count);
        long longer = expectedRows % count;
        LongUnaryOperator rowsOfGroup =
                group -> group >= count - 1 ? Long.MAX_VALUE : group < longer ? least + 1 : least;
        return regroup(blocks, rowsOfGroup, maxBytes, block -> block);
    }

    private static <T> Flux<List<T>> regroup(
            Flux<Block> blocks, LongUnaryOperator rowsOfGroup, long maxBytes, Function<Block, T> keep) {
        return Flux.defer(() -> {
            Regroup<T> state = new Regroup<>(rowsOfGroup, maxBytes, keep);
            return Fluxes.expand(blocks, block -> Flux.fromIterable(state.add(block)))
                    .concatWith(Mono.fromSupplier(() -> state.open.isEmpty() ? null : state.finishGroup()));
        });
    }

    private List<List<T>> add(Block block) {
        List<List<T>> finished = new ArrayList<>();
        long bytesPerRow = Math.max(1, block.bytes() / Math.max(1, block.rowCount()));
        for (int first = 0; first < block.rowCount(); ) {
            long missing = Math.min(rowsOfGroup.applyAsLong(finishedGroups), Integer.MAX_VALUE) - openRows;
            long fitting = Math.max(1, (maxBytes - openBytes) / bytesPerRow);
            long room = Math.min(missing, fitting);
            int count = (int) Math.min(room, block.rowCount() - first);
            open.add(keep.apply(block.slice(first, count)));
            openRows += count;
            openBytes += count * bytesPerRow;
            first += count;
            if (count == room) {
                finished.add(finishGroup());
            }
        }
        return finished;
    }

    private List<T> finishGroup() {
        List<T> group = open;
        open = new ArrayList<>();
        openRows = 0;
        openBytes = 0;
        finishedGroups++;
        return group;
    }
}
