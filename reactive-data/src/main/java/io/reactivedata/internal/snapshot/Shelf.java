package io.reactivedata.internal.snapshot;

import io.reactivedata.internal.flow.Reservation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Schedulers;

/**
 * The pieces of one computation of a snapshot, by number. They are freed once the snapshot has disowned them and no run
 * has them pinned. The engine holds it, so it must not lead to a plan or a dataset.
 */
final class Shelf {
    private final SnapshotStorage storage;
    private final Reservation account;
    private final Map<Integer, KeptPiece> finished = new HashMap<>();
    private final Set<KeptPiece> all = new HashSet<>();
    private boolean owned = true;
    private int pins = 1;

    Shelf(SnapshotStorage storage, String name) {
        this.storage = storage;
        this.account = storage.memory().account(name);
    }

    /** Starts a piece, which is freed with the shelf at the latest. */
    KeptPiece newPiece() {
        KeptPiece piece = new KeptPiece(storage, account);
        synchronized (this) {
            if (!isFreed()) {
                all.add(piece);
                return piece;
            }
        }
        piece.discard();
        return piece;
    }

    /** Finishes a piece and puts it in place of the expected one, unless another run was first. */
    @SuppressWarnings("ReferenceEquality")
    void place(int number, @Nullable KeptPiece expected, KeptPiece piece) {
        piece.seal();
        KeptPiece loser;
        synchronized (this) {
            KeptPiece present = finished.get(number);
            loser = present == null || present == expected ? finished.put(number, piece) : piece;
        }
        if (loser != null) {
            drop(loser);
        }
    }

    /** Frees a piece, unless it has been put in place. */
    void abandon(int number, KeptPiece piece) {
        if (!get(number).equals(Optional.of(piece))) {
            drop(piece);
        }
    }

    private void drop(KeptPiece piece) {
        piece.discard();
        synchronized (this) {
            all.remove(piece);
        }
    }

    /** Returns a finished piece. One that has been freed still knows its size. */
    synchronized Optional<KeptPiece> get(int number) {
        return Optional.ofNullable(finished.get(number));
    }

    /** Returns how many finished pieces a new run would find. */
    synchronized int keptPieces() {
        return owned ? finished.size() : 0;
    }

    synchronized boolean isOwned() {
        return owned;
    }

    /** Keeps the pieces until {@link #unpin}, unless they have been disowned. */
    synchronized boolean tryPin() {
        pins += owned ? 1 : 0;
        return owned;
    }

    synchronized boolean isPinned() {
        return pins > 0;
    }

    void unpin() {
        synchronized (this) {
            pins--;
        }
        freeIfUnused();
    }

    void disown() {
        synchronized (this) {
            owned = false;
        }
        if (Schedulers.isInNonBlockingThread()) {
            storage.waiters().execute(this::freeIfUnused);
        } else {
            freeIfUnused();
        }
    }

    private boolean isFreed() {
        return !owned && pins == 0;
    }

    private void freeIfUnused() {
        List<KeptPiece> pieces;
        synchronized (this) {
            if (!isFreed()) {
                return;
            }
            pieces = List.copyOf(all);
        }
        pieces.forEach(this::drop);
        account.close();
        storage.remove(this);
    }
}
