package io.reactivedata.internal.read;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.TransientException;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.monitor.TaskMeter;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.plan.Piece;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/** Turns the pieces of one scan into tasks. */
public final class Reading {
    private final ReadSpec spec;
    private final int blockRows;
    private final ReadRetries retries;
    private final Consumer<BadRow> rejects;
    private final Scope scope;
    private final Reservation refunds;

    public Reading(ReadSpec spec, int blockRows, ReadRetries retries, @Nullable Consumer<BadRow> rejects, Scope scope) {
        this.spec = spec;
        this.blockRows = blockRows;
        this.retries = retries;
        this.rejects = rejects != null ? rejects : Reading::refuse;
        this.scope = scope;
        this.refunds = scope.reserve("parked readers");
    }

    public static DataException failure(Object source, Throwable error) {
        if (error instanceof TransientException) {
            return new ReadException("Cannot read " + source + ": " + error.getMessage(), error);
        }
        return error instanceof DataException known
                ? known
                : new ReadException("Cannot read " + source + ": " + Causes.describe(error), error);
    }

    private static void refuse(BadRow row) {
        throw row.error();
    }

    private record TaskContext(int blockRows, Consumer<BadRow> rejects) implements ReadContext {
        @Override
        public void reject(BadRow row) {
            rejects.accept(row);
        }
    }

    /** Returns a task for each piece, which reads it, cuts it into its blocks, and takes those through an operator. */
    public Flux<Task<Block>> tasks(List<Piece> pieces, Operator fused) {
        return Flux.range(0, pieces.size()).map(number -> task(number, pieces.get(number), fused));
    }

    public Task<Block> task(int number, Piece piece, Operator fused) {
        return task(number, piece, rejects, fused);
    }

    /** Returns the tasks of a stream, whose blocks have their lane for the number of their task. */
    public Flux<Task<Block>> tasks(Flux<Increment> increments, Operator fused) {
        return Fluxes.expand(
                increments,
                increment -> Flux.fromIterable(increment.tasks())
                        .map(task -> task(increment.lane(), new Piece(List.of(task), 0), rejects, fused)));
    }

    /** Returns the task of a piece at or after a position, without what lies before that. */
    public Task<Block> taskFrom(Progress.Position start, int number, Piece piece, Operator fused) {
        Cursor cursor = new Cursor(start, this);
        return task(number, piece, cursor.freshRejects(number, rejects), blocks -> fused.apply(cursor.fresh(blocks)));
    }

    /** Returns tasks that leave out what lies before a cursor. */
    public Flux<Task<Block>> tasksFrom(Cursor cursor, List<Piece> pieces) {
        return Flux.range(0, pieces.size())
                .map(number -> number < cursor.firstTask()
                        ? new Task<>(
                                0, Flux.<Block>empty(), Block::bytes, sizeOf(spec.repeatable(), pieces.get(number)))
                        : task(number, pieces.get(number), cursor.freshRejects(number, rejects), cursor::fresh));
    }

    private Task<Block> task(int number, Piece piece, Consumer<BadRow> badRows, Operator fused) {
        ReadContext context = new TaskContext(blockRows, badRows);
        Flux<Block> output =
                scope.onWorker((Strand strand) -> fused.apply(metered(numbered(read(piece, context, strand), number))));
        return new Task<>(piece.workingBytes(blockRows), output, Block::bytes, sizeOf(spec.repeatable(), piece));
    }

    /** A source that cannot be read again cannot know what is to come, and estimates only its memory. */
    public static TaskSize sizeOf(boolean repeatable, Piece piece) {
        return repeatable ? TaskSize.about(piece.rows(), piece.bytes()) : TaskSize.about(0, 0);
    }

    private Flux<Block> metered(Flux<Block> blocks) {
        return Flux.deferContextual(context -> {
            TaskMeter task = TaskMeter.in(context).orElseThrow();
            return blocks.doOnNext(block -> task.read(scope.meter().count(block)));
        });
    }

    private Flux<Block> read(Piece piece, ReadContext context, Strand strand) {
        // The rows gathered for a block of a requested size stay while the reader is parked.
        long workingBytes = piece.blocks() == 0 ? piece.workingBytes(blockRows) : piece.readerBytes();
        Flux<Block> blocks = Flux.fromIterable(piece.tasks())
                .concatMap(task -> read(task, context, strand, workingBytes), 0)
                .onErrorMap(error -> failure(spec.source(), error))
                .filter(block -> block.rowCount() > 0)
                .map(this::asRequested);
        // The estimate has already kept the blocks under the cap, unless it was far off.
        return piece.blocks() == 0
                ? blocks
                : Regroup.evenly(blocks, piece.rows(), piece.blocks(), 2 * Piece.MAX_BLOCK_BYTES);
    }

    private Flux<Block> read(ReadTask task, ReadContext context, Strand strand, long workingBytes) {
        TaskEstimate estimate = task.estimate();
        if (spec.countsOnly() && estimate.exact()) {
            return scope.confine(strand, withoutColumns(estimate));
        }
        return spec.mayReopen()
                ? new ParkableRead(task, context, retries, strand, scope, refunds, workingBytes)
                : scope.confine(strand, Flux.defer(() -> task.read(context)));
    }

    private Flux<Block> withoutColumns(TaskEstimate estimate) {
        return Flux.generate(estimate::rows, (Long left, SynchronousSink<Block> sink) -> {
            int rows = (int) Math.min(left, Integer.MAX_VALUE);
            sink.next(Block.of(spec.columns(), rows, List.of()));
            if (left == rows) {
                sink.complete();
            }
            return left - rows;
        });
    }

    /** Picks the requested columns, so that a simple source may return more. */
    @SuppressWarnings("ReferenceEquality") // Identity is only the quick way to the same answer.
    private Block asRequested(Block block) {
        Schema wanted = spec.columns();
        Schema given = block.schema();
        if (given == wanted) {
            return block;
        }
        if (!wanted.names().stream().allMatch(given::contains)
                || !given.select(wanted.names()).sameShape(wanted)) {
            throw new ReadException(
                    "Cannot read " + spec.source() + ": it returned a block of " + given + " for " + wanted);
        }
        return ColumnKernels.project(block, wanted);
    }

    /** The blocks of a snapshot keep their positions, so that later steps do the same with it as without. */
    private Flux<Block> numbered(Flux<Block> blocks, int task) {
        if (spec.keepsPositions()) {
            return blocks;
        }
        AtomicLong offset = new AtomicLong();
        return blocks.map(
                block -> block.withMetadata(new BlockMetadata(task, offset.getAndAdd(block.rowCount()), List.of())));
    }
}
