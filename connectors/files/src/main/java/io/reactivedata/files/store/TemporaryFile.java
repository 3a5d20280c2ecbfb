package io.reactivedata.files.store;

import io.reactivedata.connector.RunScope;
import io.reactivedata.error.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import reactor.core.publisher.Mono;

/** Bytes that came as a stream, kept on disk for reading at any position. Its failures are this machine's, not the sender's. */
public final class TemporaryFile implements StoredFile {
    private final FileChannel channel;
    private volatile long size;

    private TemporaryFile(FileChannel channel) {
        this.channel = channel;
    }

    /** Starts an empty file where a run spills. It has no name, and is gone once it is closed. */
    public static TemporaryFile create(RunScope run) {
        try {
            return new TemporaryFile(run.newTemporaryFile());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long size() {
        return size;
    }

    /** Adds bytes at the end, from one thread at a time. */
    public void append(ByteBuffer bytes) {
        try {
            long end = size;
            while (bytes.hasRemaining()) {
                end += channel.write(bytes, end);
            }
            size = end;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Mono<Void> read(long position, ByteBuffer into) {
        return Mono.fromRunnable(() -> {
            try {
                for (long start = position - into.position(); into.hasRemaining(); ) {
                    if (channel.read(into, start + into.position()) < 0) {
                        throw new EOFException("it ends early");
                    }
                }
            } catch (IOException e) {
                throw failure(e);
            }
        });
    }

    /** Returns a view for one of several readers, which closing does not end. */
    public StoredFile shared() {
        return new StoredFile() {
            @Override
            public Mono<Void> read(long position, ByteBuffer into) {
                return TemporaryFile.this.read(position, into);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing in it is wanted any more, so no outcome may depend on this.
            System.getLogger(TemporaryFile.class.getName())
                    .log(System.Logger.Level.DEBUG, "Cannot close a temporary file", e);
        }
    }

    private static DataException failure(IOException cause) {
        return new DataException(
                "Cannot keep bytes in a temporary file: " + cause + ". Make room, or set the engine's spillFolder",
                cause);
    }
}
