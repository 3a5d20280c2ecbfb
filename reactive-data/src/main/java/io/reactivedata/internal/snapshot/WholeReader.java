package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Reads an edition whose pieces were computed together, perhaps in no promised order. A loss takes a new edition. A run
 * that has passed on no row yet reads all pieces from that; any other takes from it only a piece that came out the same.
 */
final class WholeReader extends EditionReader {
    private final int rebuilds;
    private final Supplier<Mono<WholeReader>> recompute;
    private @Nullable Mono<WholeReader> successor;
    private boolean inspected;
    private boolean movedOn;

    /** @param rebuilds how many editions this run has computed so far */
    WholeReader(
            SnapshotNode snapshot,
            Edition edition,
            boolean pinned,
            int rebuilds,
            Supplier<Mono<WholeReader>> recompute) {
        super(snapshot, edition, pinned);
        this.rebuilds = rebuilds;
        this.recompute = recompute;
    }

    @Override
    Flux<Block> readAnew(int number) {
        KeptPiece piece = pieceAt(number);
        if (!mustMoveOn()) {
            return readKept(number, piece, 0, 0);
        }
        Mono<Void> noted = pinned
                ? piece.visibleLoss().map(LostPieceException::countAttempt).orElse(Mono.empty())
                : Mono.empty();
        return noted.then(successor()).flatMapMany(next -> next.read(number));
    }

    /** Looks at all the files before the first row leaves, while the run is still free to choose its edition. */
    private synchronized boolean mustMoveOn() {
        if (!inspected) {
            inspected = true;
            movedOn = !pinned
                    || IntStream.range(0, edition.pieces())
                            .mapToObj(number -> pieceAt(number).visibleLoss())
                            .anyMatch(Optional::isPresent);
        }
        return movedOn;
    }

    @Override
    synchronized Optional<Flux<Block>> startOver(int number, KeptPiece lost, int losses, LostPieceException loss) {
        movedOn |= !hasBegun();
        return movedOn
                ? Optional.of(loss.countAttempt().then(successor()).flatMapMany(next -> next.read(number)))
                : Optional.empty();
    }

    /** Turns back a task that was about to pass on its first row when another made the run move on. */
    @Override
    synchronized void begin(int number, KeptPiece piece) {
        if (movedOn) {
            throw new LostPieceException(new IOException("another piece of the same computation is lost"));
        }
        super.begin(number, piece);
    }

    @Override
    Mono<KeptPiece> rebuild(int number, KeptPiece lost, LostPieceException loss) {
        return loss.countAttempt().then(after(number, lost));
    }

    private Mono<KeptPiece> after(int number, KeptPiece lost) {
        return successor()
                .flatMap(next ->
                        lost.equals(pieceAt(number)) ? Mono.just(next.pieceAt(number)) : next.after(number, lost));
    }

    private KeptPiece pieceAt(int number) {
        return edition.shelf().get(number).orElseThrow();
    }

    private synchronized Mono<WholeReader> successor() {
        if (successor == null) {
            successor = rebuilds < MOST_LOSSES ? recompute.get() : Mono.error(lostTooOften(null));
        }
        return successor;
    }
}
