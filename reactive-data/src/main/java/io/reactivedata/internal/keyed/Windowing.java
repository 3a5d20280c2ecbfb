package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.Stateful;
import io.reactivedata.internal.operator.WindowAssigner;
import io.reactivedata.internal.plan.WindowGroup;
import io.reactivedata.internal.spill.BlockDecoder;
import io.reactivedata.internal.spill.BlockEncoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;

/**
 * Aggregates by windows of event time. On bounded rows that is a grouping like any other. On a stream it keeps the states of
 * the open windows in memory, and emits at the end of each epoch those that its {@link Watermark} has closed.
 */
public final class Windowing implements Operator, Stateful {
    private static final int FORMAT = 1;
    private static final int LEAST_ROWS_TO_COMBINE = 1 << 14;

    private final String name;
    private final WindowAssigner assigner;
    private final Grouping grouping;
    private final Watermark watermark;
    private final Exchange exchange;
    private final Schema stateSchema;
    private final Disposable.Swap memory = Disposables.swap();
    private final List<Block> states = new ArrayList<>();
    private long rows;
    private long rowsWhenCombined;
    private volatile boolean carriesOn;
    private Runnable moveWatermark;

    public Windowing(WindowGroup op, Schema input, Guard guard, Exchange exchange) {
        Schema windowed = op.withWindows(input);
        this.name = op.toString();
        this.assigner = new WindowAssigner(op, input, guard);
        this.grouping = Grouping.of(op.group(), windowed, guard, exchange);
        this.watermark = new Watermark(
                op.windows().ticks(op.windows().lateness(), input), op.windows().idleAfter());
        this.exchange = exchange;
        this.stateSchema = grouping.partial(Block.empty(windowed)).schema();
        this.moveWatermark = watermark::endEpoch;
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        Flux<Block> partials = partials(blocks);
        return Flux.defer(() -> grouping.gather(carriesOn ? closedAfter(partials) : partials));
    }

    /** Returns the states of the windows of each block, which on bounded rows {@link #grouping} turns into the result. */
    public Flux<Block> partials(Flux<Block> blocks) {
        return exchange.inParallel(name, blocks.map(block -> exchange.task(block.bytes(), () -> partial(block))))
                .filter(partial -> partial.rowCount() > 0);
    }

    public Grouping grouping() {
        return grouping;
    }

    private Block partial(Block block) {
        WindowAssigner.Assigned assigned = assigner.assign(block, watermark.closedUpTo());
        if (assigned.rows().rowCount() > 0) {
            watermark.saw(block.metadata().task(), assigned.latest());
        }
        return grouping.partial(assigned.rows());
    }

    private Flux<Block> closedAfter(Flux<Block> partials) {
        Flux<Block> closed = Fluxes.expand(partials, partial -> exchange.onWorker(() -> keep(partial)))
                .thenMany(exchange.onWorker(this::takeClosed));
        return exchange.inSlices(closed.filter(block -> block.rowCount() > 0));
    }

    private synchronized Block keep(Block partial) {
        states.add(partial);
        rows += partial.rowCount();
        if (rows > 2 * rowsWhenCombined + LEAST_ROWS_TO_COMBINE) {
            hold(combined());
        }
        return partial;
    }

    private synchronized Block takeClosed() {
        moveWatermark.run();
        moveWatermark = watermark::endEpoch;
        Block all = combined();
        LongColumn ends = (LongColumn) all.column(1).flat();
        long closedUpTo = watermark.closedUpTo();
        hold(ColumnKernels.where(all, row -> ends.get(row) > closedUpTo));
        return ColumnKernels.where(all, row -> ends.get(row) <= closedUpTo);
    }

    private Block combined() {
        return rows == 0 ? Block.empty(stateSchema) : grouping.combine(Block.concat(states));
    }

    private void hold(Block open) {
        states.clear();
        states.add(open);
        rows = open.rowCount();
        rowsWhenCombined = rows;
        memory.update(exchange.workspace().hold("open windows", open.bytes()));
    }

    @Override
    public synchronized void carryOn(byte @Nullable [] saved) {
        carriesOn = true;
        if (saved != null) {
            hold(BlockDecoder.decode(stateSchema, restoreWatermark(saved)));
        }
    }

    @Override
    public synchronized void repeatUpTo(byte[] saved) {
        moveWatermark = () -> restoreWatermark(saved);
    }

    @Override
    public synchronized void flush() {
        moveWatermark = () -> watermark.closeUpTo(Long.MAX_VALUE);
    }

    @Override
    public synchronized byte[] save() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(FORMAT);
            out.writeUTF(layout());
            watermark.write(out);
            ByteBuffer open = BlockEncoder.encode(states.isEmpty() ? Block.empty(stateSchema) : Block.concat(states));
            out.write(open.array(), open.arrayOffset(), open.limit());
        } catch (IOException e) {
            throw new CheckpointException("Cannot save the state of " + name + ": " + e, e);
        }
        return bytes.toByteArray();
    }

    /** Returns the rest of a saved state, which is the block of the open windows. */
    private ByteBuffer restoreWatermark(byte[] saved) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(saved))) {
            if (in.readInt() != FORMAT || !in.readUTF().equals(layout())) {
                throw new IOException("it was saved for other aggregates, or by a newer reactive-data");
            }
            watermark.read(in);
            return ByteBuffer.wrap(in.readAllBytes());
        } catch (IOException e) {
            throw new CheckpointException("Cannot restore the state of " + name + ": " + e.getMessage(), e);
        }
    }

    private String layout() {
        return stateSchema.toString();
    }
}
