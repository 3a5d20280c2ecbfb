package io.reactivedata.s3;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** The memory that the files of one write share: some for parts that are being filled, and as much for those being sent. */
final class UploadRoom {
    private static final long BUDGET =
            Math.max(16L << 20, Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 16));
    /** What even a tiny part counts as, which limits the requests under way. */
    private static final long LEAST_SHARE = BUDGET / 16;

    private static final Map<S3Path, UploadRoom> BY_STAGING_FOLDER = new HashMap<>();

    private final S3Path folder;
    private final Pages pages = new Pages(BUDGET);
    private final Queue<Turn> waiting = new ArrayDeque<>();
    private long sending;
    private int files;

    private record Turn(long bytes, CompletableFuture<Runnable> given) {}

    private UploadRoom(S3Path folder) {
        this.folder = folder;
    }

    static UploadRoom enter(S3Path stagingFolder) {
        synchronized (BY_STAGING_FOLDER) {
            UploadRoom room = BY_STAGING_FOLDER.computeIfAbsent(stagingFolder, UploadRoom::new);
            room.files++;
            return room;
        }
    }

    void leave() {
        synchronized (BY_STAGING_FOLDER) {
            if (--files > 0) {
                return;
            }
            BY_STAGING_FOLDER.remove(folder);
        }
        pages.close();
    }

    Pages pages() {
        return pages;
    }

    /** Completes when a part may be sent, with what to run afterwards. One that is larger than the budget goes alone. */
    CompletableFuture<Runnable> awaitTurn(long bytes) {
        Turn turn = new Turn(Math.max(bytes, LEAST_SHARE), new CompletableFuture<>());
        synchronized (this) {
            waiting.add(turn);
        }
        admit(0);
        return turn.given();
    }

    private void admit(long freed) {
        List<Turn> admitted = new ArrayList<>();
        synchronized (this) {
            sending -= freed;
            while (!waiting.isEmpty()
                    && (sending == 0 || sending + waiting.element().bytes() <= BUDGET)) {
                sending += waiting.element().bytes();
                admitted.add(waiting.remove());
            }
        }
        admitted.forEach(turn -> turn.given().complete(() -> admit(turn.bytes())));
    }
}
