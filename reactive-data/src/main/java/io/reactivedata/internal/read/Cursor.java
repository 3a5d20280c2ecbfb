package io.reactivedata.internal.read;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.connector.BadRow;
import io.reactivedata.internal.checkpoint.Progress;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;

/** The place of one read in its tasks. It hides the rows and bad rows that earlier runs of the job have dealt with. */
public final class Cursor {
    private final Progress.Position start;
    private final Object rejectsLock;
    private final NavigableMap<Integer, Long> rejects;
    private volatile BlockMetadata next;

    /** @param rejectsLock held while a bad row is set aside and counted, so that a checkpoint sees both or neither */
    public Cursor(Progress.Position start, Object rejectsLock) {
        this.start = start;
        this.rejectsLock = rejectsLock;
        this.rejects = new TreeMap<>(start.rejects());
        this.next = new BlockMetadata(start.task(), start.rows(), List.of());
    }

    /** Returns a block without its first rows, which still knows its place. */
    public static Block without(int rows, Block block) {
        return block.slice(rows, block.rowCount() - rows).withMetadata(after(rows, block));
    }

    private static BlockMetadata after(int rows, Block block) {
        return new BlockMetadata(block.metadata().task(), block.metadata().rowOffset() + rows, List.of());
    }

    int firstTask() {
        return start.task();
    }

    /** Leaves out the rows before the start. */
    Flux<Block> fresh(Flux<Block> blocks) {
        return blocks.map(block -> without(rowsDoneOf(block), block)).filter(block -> block.rowCount() > 0);
    }

    private int rowsDoneOf(Block block) {
        BlockMetadata place = block.metadata();
        long done = place.task() == start.task() ? start.rows() - place.rowOffset() : 0;
        return (int) Math.max(0, Math.min(done, block.rowCount()));
    }

    /** Returns where one reading of a task reports its bad rows. */
    Consumer<BadRow> freshRejects(int task, Consumer<BadRow> log) {
        AtomicLong toSkip = new AtomicLong(start.rejects().getOrDefault(task, 0L));
        return row -> {
            if (toSkip.getAndDecrement() <= 0) {
                synchronized (rejectsLock) {
                    log.accept(row);
                    rejects.merge(task, 1L, Long::sum);
                }
            }
        };
    }

    public void moveAfter(Block passed) {
        next = after(passed.rowCount(), passed);
    }

    public Progress.Position position() {
        BlockMetadata place = next;
        synchronized (rejectsLock) {
            rejects.headMap(place.task()).clear();
            return new Progress.Position(place.task(), place.rowOffset(), Map.copyOf(rejects));
        }
    }
}
