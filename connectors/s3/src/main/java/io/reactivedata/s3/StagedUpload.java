package io.reactivedata.s3;

import io.reactivedata.files.store.StagedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A file as a multipart upload that is left incomplete. Its parts are sent side by side while the writer goes on. */
final class StagedUpload implements StagedFile {
    private static final int MAX_PARTS = 10_000;
    /** S3 wants 5 MiB in all parts but the last. */
    private static final long FIRST_PART_BYTES = 8L << 20;
    /** Parts grow by their first size this often, so that the most that S3 allows hold 820 GiB. */
    private static final int PARTS_OF_ONE_SIZE = 500;

    private final Uploads uploads;
    private final S3Path staged;
    private final String key;
    private final UploadRoom room;
    private final List<CompletableFuture<String>> parts = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Mono<Upload> upload;
    private PartBuffer filling;
    private long bytes;
    private boolean closed;

    StagedUpload(Uploads uploads, S3Path staged, String key) {
        this.uploads = uploads;
        this.staged = staged;
        this.key = key;
        this.room = UploadRoom.enter(staged.parent());
        this.filling = new PartBuffer(room.pages());
        this.upload = uploads.create(staged, key).cache();
    }

    @Override
    public Mono<Void> write(ByteBuffer more) {
        return Mono.defer(() -> {
            Throwable failed = failure.get();
            if (failed != null) {
                return Mono.error(failed);
            }
            long partBytes = FIRST_PART_BYTES * (1 + parts.size() / PARTS_OF_ONE_SIZE);
            try {
                bytes += filling.take(more, partBytes);
            } catch (IOException e) {
                return Mono.error(e);
            }
            return more.hasRemaining() ? sendPart().publishOn(Threads.MAY_BLOCK).then(write(more)) : Mono.empty();
        });
    }

    /** Completes when the part is on its way. Nothing cancels it then, so that no request lands after {@link #close}. */
    private Mono<Void> sendPart() {
        if (parts.size() == MAX_PARTS) {
            return Mono.error(new IOException(
                    staged.withKey(key) + " would need more than " + MAX_PARTS + " parts. Write several files"));
        }
        PartBuffer full = filling;
        filling = new PartBuffer(room.pages());
        int number = parts.size() + 1;
        CompletableFuture<Runnable> turn = room.awaitTurn(full.size());
        parts.add(Mono.fromFuture(turn, true)
                .publishOn(Threads.MAY_BLOCK)
                .flatMap(leave -> send(full, number).doOnError(this::fail).doOnTerminate(() -> {
                    full.free();
                    leave.run();
                }))
                .toFuture());
        return Mono.fromFuture(turn, true).then();
    }

    private Mono<String> send(PartBuffer part, int number) {
        return Mono.defer(() -> failure.get() == null ? Mono.fromCallable(part::load) : Mono.error(failure.get()))
                .flatMap(loaded -> upload.flatMap(created -> uploads.send(staged, created, number, loaded)));
    }

    private void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    /** It holds no handle of its own, and the pages of all files share one budget. */
    @Override
    public Mono<Void> park() {
        return Mono.empty();
    }

    @Override
    public Mono<Void> finish() {
        return Mono.defer(this::sendPart)
                .then(Mono.fromFuture(this::allParts, true))
                .then(upload)
                .flatMap(created -> uploads.note(
                        staged,
                        created.finished(
                                parts.stream().map(CompletableFuture::join).toList(), bytes)))
                .doOnSuccess(done -> leaveRoom());
    }

    private CompletableFuture<Void> allParts() {
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new));
    }

    /** The upload stays until its staged file is discarded. */
    @Override
    public void close() {
        fail(new IOException("the write has been aborted"));
        allParts().exceptionally(failed -> null).join();
        leaveRoom();
    }

    private synchronized void leaveRoom() {
        if (!closed) {
            closed = true;
            filling.free();
            room.leave();
        }
    }
}
