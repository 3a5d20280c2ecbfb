package io.reactivedata.files.store;

import java.io.Closeable;
import java.nio.ByteBuffer;
import reactor.core.publisher.Mono;

/** One version of a file, open for reading. */
public interface StoredFile extends Closeable {
    /** Fills the rest of a buffer with the bytes from a position on. Fails if the file ends first. */
    Mono<Void> read(long position, ByteBuffer into);
}
