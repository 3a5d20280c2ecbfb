package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.error.ReadException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads an edition that has a recipe. A piece that is not there is computed, even if another run is at it too. */
final class PiecewiseReader extends EditionReader {
    private final IntFunction<Flux<Block>> computed;
    private final Shelf shelf;
    private final boolean begunEarlier;

    PiecewiseReader(SnapshotNode snapshot, Edition edition, boolean pinned, IntFunction<Flux<Block>> computed) {
        super(snapshot, edition, pinned);
        this.computed = computed;
        this.shelf = edition.shelf();
        this.begunEarlier = edition.isSeen();
    }

    @Override
    Flux<Block> readAnew(int number) {
        Optional<KeptPiece> kept = shelf.get(number);
        if (!pinned) {
            return compute(number).doOnNext(block -> edition.markSeen());
        }
        return kept.map(piece -> readKept(number, piece, 0, 0)).orElseGet(() -> oneBehind(keeping(number, null)));
    }

    @Override
    Mono<KeptPiece> rebuild(int number, KeptPiece lost, LostPieceException loss) {
        Mono<KeptPiece> current = Mono.fromSupplier(() -> shelf.get(number).orElseThrow());
        return current.filter(piece -> !piece.equals(lost))
                .switchIfEmpty(
                        loss.countAttempt().thenMany(keeping(number, lost)).then(current));
    }

    @Override
    Optional<Flux<Block>> startOver(int number, KeptPiece lost, int losses, LostPieceException loss) {
        return begun(number).isPresent()
                ? Optional.empty()
                : Optional.of(rebuild(number, lost, loss).flatMapMany(piece -> readKept(number, piece, 0, losses)));
    }

    private Flux<Block> keeping(int number, @Nullable KeptPiece lost) {
        return Flux.using(
                shelf::newPiece,
                piece -> compute(number)
                        .doOnNext(block -> {
                            edition.markSeen();
                            piece.add(block);
                        })
                        .doOnComplete(() -> {
                            edition.markSeen();
                            shelf.place(number, lost, piece);
                            snapshot.noteProgress(edition);
                        }),
                piece -> shelf.abandon(number, piece),
                false);
    }

    /** A source would advise running again, which reads the same versions of its input. */
    private Flux<Block> compute(int number) {
        return computed.apply(number).onErrorMap(ReadException.class, error -> {
            String reason = error.getMessage() + "\n  A snapshot reads its input as it first found it."
                    + " For other data, make a new snapshot";
            if (shelf.get(number).isPresent()) {
                return snapshot.cannotRebuild(reason, error);
            }
            return begunEarlier ? new ReadException("Cannot complete the " + snapshot + ": " + reason, error) : error;
        });
    }

    /** Holds each block back until what follows it is known, so that a limit cannot cut off a task that is done. */
    private static Flux<Block> oneBehind(Flux<Block> blocks) {
        AtomicReference<@Nullable Block> held = new AtomicReference<>();
        Mono<Block> last = Mono.fromSupplier(() -> held.getAndSet(null));
        return blocks.mapNotNull(held::getAndSet)
                .onErrorResume(error -> last.concatWith(Mono.<Block>error(error).hide()))
                .concatWith(last);
    }
}
