package io.reactivedata.files.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A local file that is synced in the background as it grows, so that little is left to wait for at its end. */
final class LocalStagedFile implements StagedFile {
    private static final long SYNC_EVERY = 8L << 20;

    private final Path path;
    private @Nullable FileChannel channel;
    private long unsynced;
    /** The system reports a failed sync only once, so a failure here must fail the file. */
    private CompletableFuture<Void> backgroundSync = CompletableFuture.completedFuture(null);

    LocalStagedFile(Path path) throws IOException {
        this.path = path;
        this.channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    @Override
    public Mono<Void> write(ByteBuffer bytes) {
        return LocalStore.run(() -> {
            FileChannel open = channel();
            unsynced += bytes.remaining();
            for (int end = bytes.limit(); bytes.position() < end; ) {
                bytes.limit(bytes.position() + Math.min(end - bytes.position(), LocalStore.MAX_TRANSFER));
                open.write(bytes);
            }
            if (unsynced >= SYNC_EVERY && backgroundSync.isDone() && !backgroundSync.isCompletedExceptionally()) {
                unsynced = 0;
                backgroundSync = inBackground(() -> open.force(false)).toFuture();
            }
        });
    }

    @Override
    public Mono<Void> park() {
        return LocalStore.run(this::close);
    }

    @Override
    public Mono<Void> finish() {
        return Mono.fromFuture(() -> backgroundSync, true).then(inBackground(() -> {
            try (FileChannel open = channel()) {
                open.force(false);
            }
        }));
    }

    @Override
    public void close() throws IOException {
        // Closing under a running sync would fail it. Its outcome is left for finish to report.
        backgroundSync.exceptionally(failure -> null).join();
        if (channel != null) {
            FileChannel open = channel;
            channel = null;
            open.close();
        }
    }

    private FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(path, StandardOpenOption.APPEND);
        }
        return channel;
    }

    private static Mono<Void> inBackground(LocalStore.Operation operation) {
        return LocalStore.run(operation).subscribeOn(Schedulers.boundedElastic());
    }
}
