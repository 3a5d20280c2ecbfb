package io.reactivedata.internal.stage;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.StreamEncoder;
import io.reactivedata.error.DataException;
import io.reactivedata.error.WriteException;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.spill.Backlog;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.spill.Stash;
import io.reactivedata.internal.spill.Tray;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Has the workers turn a run's blocks into the bytes of one document. */
public final class Encoding<C> {
    private final StreamEncoder<C> encoder;
    private final String name;
    private final Scope scope;
    private final Stash tray;

    private Encoding(StreamEncoder<C> encoder, String name, Scope scope, Stash tray) {
        this.encoder = encoder;
        this.name = name;
        this.scope = scope;
        this.tray = tray;
    }

    /** Ends a segment with the bytes of its rows. The document ends only once {@code staged} has, so a failure leaves it open. */
    public static Flux<List<ByteBuffer>> of(
            Segment rows, Schema schema, DataFormat format, Mono<Void> staged, Scope scope, SpillArea area) {
        Encoding<?> encoding =
                new Encoding<>(format.encoder(schema), "encode(" + format + ")", scope, Tray.open(scope, area));
        return new Backlog(encoding.bytes(rows, staged), scope, area);
    }

    private Flux<List<ByteBuffer>> bytes(Segment rows, Mono<Void> staged) {
        return rows.<C>endWith(
                        scope.meter(),
                        blocks -> chunks(blocks.map(scope.meter()::count)).map(this::task))
                .map(encoded -> call(() -> encoder.append(encoded)))
                .concatWith(staged.thenMany(scope.onWorker(Mono.fromSupplier(() -> call(encoder::finish)))));
    }

    private Flux<List<Parcel>> chunks(Flux<Block> blocks) {
        return encoder.fillsChunks() ? cut(blocks) : Fluxes.expand(blocks, block -> cut(Flux.just(block)));
    }

    private Flux<List<Parcel>> cut(Flux<Block> blocks) {
        return Regroup.every(blocks, Math.max(1, encoder.chunkRows()), encoder.chunkBytes(), tray::add);
    }

    private Task<C> task(List<Parcel> chunk) {
        long bytes = chunk.stream().mapToLong(Parcel::bytes).sum();
        TaskSize size = TaskSize.of(chunk.stream().mapToLong(Parcel::rows).sum(), bytes);
        return new Task<>(2 * bytes, scope.onWorker(Mono.fromSupplier(() -> encode(chunk))), made -> bytes, size);
    }

    private C encode(List<Parcel> chunk) {
        return call(() -> encoder.encode(chunk.stream().map(Parcel::take).toList()));
    }

    private <T> T call(Callable<T> work) {
        try {
            return requireNonNull(work.call(), "it returned null");
        } catch (DataException e) {
            throw e;
        } catch (Exception e) {
            throw new WriteException("Cannot " + name + ": " + Causes.describe(e), e);
        }
    }
}
