package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.error.ReadException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.StableOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The reader of each edition that one run reads. */
final class Readers {
    private final SnapshotStorage storage;
    private final Computer computer;
    private final Scope scope;
    private final Pins pins;
    private final Map<Edition, EditionReader> readers = new HashMap<>();

    Readers(SnapshotStorage storage, Computer computer, Scope scope, Pins pins) {
        this.storage = storage;
        this.computer = computer;
        this.scope = scope;
        this.pins = pins;
    }

    synchronized EditionReader of(SnapshotNode snapshot, Edition edition) {
        return readers.computeIfAbsent(edition, unread -> {
            boolean pinned = pins.tryPin(edition.shelf());
            return edition.recipe()
                    .<EditionReader>map(recipe -> new PiecewiseReader(snapshot, edition, pinned, computing(recipe)))
                    .orElseGet(() -> whole(snapshot, edition, pinned, 0));
        });
    }

    /** Nothing is prepared for a run that finds all its pieces. */
    private IntFunction<Flux<Block>> computing(Recipe recipe) {
        Mono<IntFunction<Flux<Block>>> prepared = Mono.fromSupplier(() -> computer.pieces(
                        recipe,
                        recipe.scan().table() instanceof SnapshotSource earlier
                                ? of(earlier.snapshot(), earlier.edition())::read
                                : null))
                .cache();
        return number -> prepared.flatMapMany(pieces -> pieces.apply(number));
    }

    private WholeReader whole(SnapshotNode snapshot, Edition edition, boolean pinned, int rebuilds) {
        return new WholeReader(
                snapshot, edition, pinned, rebuilds, () -> untilTheRunEnds(recompute(snapshot, edition, rebuilds + 1)));
    }

    private Mono<WholeReader> recompute(SnapshotNode snapshot, Edition old, int rebuilds) {
        return Mono.defer(() -> {
                    Flux<Block> blocks = computer.run(Replay.of(snapshot.origin(), old.tables()));
                    Draft draft = new Draft(snapshot, storage, pins);
                    Shelf shelf = draft.shelf();
                    Filling filling = Filling.like(
                            shelf,
                            old.pieces(),
                            number -> old.shelf().get(number).orElseThrow().rows());
                    return blocks.doOnNext(filling::add).then(Mono.fromSupplier(() -> {
                        Edition next = new Edition(shelf, old.schema(), filling.finish(), old.tables(), null);
                        next.markSeen();
                        requireOrderOfSplits(snapshot, old, next);
                        if (old.shelf().isOwned()) {
                            draft.publish(old, next);
                        }
                        return whole(snapshot, next, true, rebuilds);
                    }));
                })
                .onErrorMap(
                        ReadException.class,
                        error -> snapshot.cannotRebuild(String.valueOf(error.getMessage()), error));
    }

    private static void requireOrderOfSplits(SnapshotNode snapshot, Edition old, Edition next) {
        if (snapshot.op().wasSplitByPosition() && StableOrder.mayDiffer(snapshot.origin()) && !old.hasRowsOf(next)) {
            throw new ReadException("it has been split by position, and its rows may now have another order, so the"
                    + " parts could overlap. Make a new snapshot, and use all its parts before you close it");
        }
    }

    /** Shares one computation between the run's tasks, of which none can cancel it for the others. */
    private <T> Mono<T> untilTheRunEnds(Mono<T> computation) {
        CompletableFuture<T> result = scope.onWaiter(() -> computation)
                .contextWrite(scope.context())
                .single()
                .toFuture();
        return Mono.fromFuture(result, true);
    }
}
