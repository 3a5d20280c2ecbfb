package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Workspace;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.spill.BlockDecoder;
import io.reactivedata.internal.spill.BlockEncoder;
import io.reactivedata.internal.spill.Footprint;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.Stash;
import java.nio.ByteBuffer;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** The least that another engine would offer: the caller's thread, and a place for encoded blocks. */
final class BareWorkspace implements Workspace, Stash {
    /** The most memory that one task has asked for. */
    long largestTask;

    private record Encoded(
            Schema schema,
            ByteBuffer data,
            @Override int rows,
            @Override long bytes) implements Parcel {
        @Override
        public Block read() {
            return BlockDecoder.decode(schema, data.duplicate());
        }
    }

    @Override
    public Parcel add(Block block) {
        return new Encoded(block.schema(), BlockEncoder.encode(block), block.rowCount(), Footprint.flat(block));
    }

    @Override
    public void stop() {}

    @Override
    public boolean hasRoomFor(long bytes) {
        return false;
    }

    @Override
    public Disposable hold(String owner, long bytes) {
        largestTask = Math.max(largestTask, bytes);
        return () -> {};
    }

    @Override
    public Stash openStash(String owner) {
        return this;
    }

    @Override
    public <T> Flux<T> onWorker(Publisher<T> work) {
        return Flux.from(work);
    }

    @Override
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks) {
        return tasks.doOnNext(task -> largestTask = Math.max(largestTask, task.workingBytes()))
                .concatMap(Task::output, 0);
    }
}
