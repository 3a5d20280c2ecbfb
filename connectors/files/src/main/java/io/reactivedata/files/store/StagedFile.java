package io.reactivedata.files.store;

import java.io.Closeable;
import java.nio.ByteBuffer;
import reactor.core.publisher.Mono;

/** A file that is being written out of sight. Calls come one at a time. Closing it early abandons it. */
public interface StagedFile extends Closeable {
    /** Adds the rest of a buffer, which the caller may reuse once this completes. */
    Mono<Void> write(ByteBuffer bytes);

    /** Gives up handles and buffers until the next write, because many files are open. */
    Mono<Void> park();

    /** Makes the file durable and closes it. The caller goes on meanwhile, so this should not block. */
    Mono<Void> finish();
}
