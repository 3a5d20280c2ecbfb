package io.reactivedata.internal.plan;

import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.TaskEstimate;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import reactor.core.publisher.Operators;

/**
 * Consecutive read tasks that one worker reads, and the number of blocks that their rows are cut into.
 *
 * @param blocks the number of blocks, or 0 to leave them as the tasks return them
 */
public record Piece(List<ReadTask> tasks, long blocks) implements Serializable {
    /** The size that a block is kept under, whatever parallelism is asked for. */
    public static final long MAX_BLOCK_BYTES = 32L << 20;

    /** Groups small tasks and splits large ones, so that the read has the requested number of blocks, or 0 for any. */
    public static List<Piece> cut(List<ReadTask> tasks, int parallelism) {
        if (parallelism == 0 || tasks.isEmpty()) {
            return eachAlone(tasks, 0);
        }
        if (tasks.size() == parallelism && tasks.stream().allMatch(Piece::makesOneBlock)) {
            return eachAlone(tasks, 1);
        }
        Piece whole = new Piece(tasks, 0);
        long blocks = Math.max(parallelism, whole.bytes() / MAX_BLOCK_BYTES + 1);
        return whole.rows() == 0
                ? eachAlone(tasks, 0)
                : inProportion(tasks, Math.min(blocks, whole.rows()), whole.rows());
    }

    private static boolean makesOneBlock(ReadTask task) {
        return task.estimate().rows() > 0 && task.estimate().bytes() <= MAX_BLOCK_BYTES;
    }

    private static List<Piece> eachAlone(List<ReadTask> tasks, long blocks) {
        return tasks.stream().map(task -> new Piece(List.of(task), blocks)).toList();
    }

    /** Ends a piece after each task with which the rows so far have earned another block. */
    private static List<Piece> inProportion(List<ReadTask> tasks, long blocks, long rows) {
        List<Piece> pieces = new ArrayList<>();
        BigInteger rowsSoFar = BigInteger.ZERO;
        long given = 0;
        int first = 0;
        for (int i = 0; given < blocks; i++) {
            rowsSoFar = rowsSoFar.add(BigInteger.valueOf(tasks.get(i).estimate().rows()));
            long earned = rowsSoFar
                    .multiply(BigInteger.valueOf(blocks))
                    .divide(BigInteger.valueOf(rows))
                    .min(BigInteger.valueOf(blocks))
                    .longValueExact();
            if (earned > given) {
                // The last piece also takes the tasks that seem to be empty.
                int end = earned == blocks ? tasks.size() : i + 1;
                pieces.add(new Piece(List.copyOf(tasks.subList(first, end)), earned - given));
                first = end;
                given = earned;
            }
        }
        return pieces;
    }

    public long rows() {
        return sum(TaskEstimate::rows);
    }

    public long bytes() {
        return sum(TaskEstimate::bytes);
    }

    /** Estimates the size of one block, given the most rows of one that is left as a task returns it. */
    public long blockBytes(int blockRows) {
        return Math.min(MAX_BLOCK_BYTES, bytes() / (blocks > 0 ? blocks : rows() / blockRows + 1));
    }

    /** Returns the memory that reading holds, the block being made included. */
    public long workingBytes(int blockRows) {
        return readerBytes() + blockBytes(blockRows);
    }

    /** Returns the memory that reading holds, besides the blocks. */
    public long readerBytes() {
        long most = 0;
        for (ReadTask task : tasks) {
            most = Math.max(most, task.estimate().readerBytes());
        }
        return most;
    }

    private long sum(ToLongFunction<TaskEstimate> measure) {
        long sum = 0;
        for (ReadTask task : tasks) {
            sum = Operators.addCap(sum, measure.applyAsLong(task.estimate()));
        }
        return sum;
    }
}
