package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Reads an edition for one run. Once the run has passed on a row of a piece it stays with those rows: if the piece is
 * lost, only one with the same fingerprint takes its place, from the row at which it broke off.
 */
abstract class EditionReader {
    static final int MOST_LOSSES = 3;

    final SnapshotNode snapshot;
    final Edition edition;
    /** Whether the run has pinned the edition's pieces. If not, they have been freed. */
    final boolean pinned;

    private final Map<Integer, KeptPiece> begun = new HashMap<>();

    EditionReader(SnapshotNode snapshot, Edition edition, boolean pinned) {
        this.snapshot = snapshot;
        this.edition = edition;
        this.pinned = pinned;
    }

    /** Returns the blocks of a piece that the run has not begun. */
    abstract Flux<Block> readAnew(int number);

    /** Computes a piece to take the place of a lost one. It need not have the same rows. */
    abstract Mono<KeptPiece> rebuild(int number, KeptPiece lost, LostPieceException loss);

    /** Returns the blocks to go on with after a loss, if the run is still free to take other rows than the lost ones. */
    abstract Optional<Flux<Block>> startOver(int number, KeptPiece lost, int losses, LostPieceException loss);

    /** Returns the blocks of a piece. They are the same each time, for a task that is opened again. */
    final Flux<Block> read(int number) {
        return Flux.defer(
                () -> begun(number).map(piece -> readKept(number, piece, 0, 0)).orElseGet(() -> readAnew(number)));
    }

    final Flux<Block> readKept(int number, KeptPiece piece, long firstRow, int losses) {
        AtomicLong position = new AtomicLong();
        return piece.blocks()
                .<Block>handle((block, fresh) -> {
                    long known = firstRow - position.getAndAdd(block.rowCount());
                    if (known < block.rowCount()) {
                        begin(number, piece);
                        int first = (int) Math.max(0, known);
                        fresh.next(block.slice(first, block.rowCount() - first));
                    }
                })
                .onErrorResume(
                        LostPieceException.class,
                        loss -> afterLoss(number, piece, Math.max(firstRow, position.get()), losses + 1, loss));
    }

    private Flux<Block> afterLoss(int number, KeptPiece lost, long firstRow, int losses, LostPieceException loss) {
        if (losses > MOST_LOSSES) {
            return Flux.error(lostTooOften(loss));
        }
        return startOver(number, lost, losses, loss)
                .orElseGet(() -> rebuild(number, lost, loss)
                        .flatMapMany(piece -> lost.hasRowsOf(piece)
                                ? readKept(number, piece, firstRow, losses)
                                : Flux.error(diverged(number, loss))));
    }

    final DataException lostTooOften(@Nullable LostPieceException loss) {
        return snapshot.cannotRebuild("its files are lost again and again. Set another spillFolder", loss);
    }

    private DataException diverged(int number, LostPieceException loss) {
        return new DataException(
                "Cannot go on reading the " + snapshot + ": piece " + number + " was lost after this run had passed"
                        + " rows on, and came out with other rows or in another order. It is rebuilt now: run again",
                loss);
    }

    synchronized void begin(int number, KeptPiece piece) {
        begun.put(number, piece);
    }

    final synchronized Optional<KeptPiece> begun(int number) {
        return Optional.ofNullable(begun.get(number));
    }

    final synchronized boolean hasBegun() {
        return !begun.isEmpty();
    }
}
