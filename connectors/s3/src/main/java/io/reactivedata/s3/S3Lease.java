package io.reactivedata.s3;

import io.reactivedata.files.store.LeaseLostException;
import io.reactivedata.files.store.StoreLease;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * A small object that its holder keeps rewriting, each time on the condition that nobody else has. Time only decides when
 * another may take it over. Safety does not depend on it: the holder names the upload that is to be its commit, and a
 * successor aborts that first, so a late holder has either committed in plain sight or never can.
 */
final class S3Lease implements StoreLease {
    private static final int RENEWALS_PER_TERM = 3;

    private final Requests requests;
    private final S3Path path;
    private final Disposable.Swap heartbeat = Disposables.swap();
    // These two belong to whichever step has its turn.
    private volatile LeaseNote note;
    private volatile String tag = "";
    private CompletableFuture<?> lastStep = CompletableFuture.completedFuture(null);

    private S3Lease(Requests requests, S3Path path) {
        this.requests = requests;
        this.path = path;
        this.note = LeaseNote.first(requests.patience().leaseTerm());
    }

    static Mono<StoreLease> take(Requests requests, S3Path path) {
        return Mono.defer(() -> new S3Lease(requests, path).take());
    }

    private Mono<StoreLease> take() {
        return requests.put(path, note.toJson(), put -> put.ifNoneMatch("*"))
                .onErrorResume(
                        RequestFailure::isOtherVersion,
                        taken -> LeaseNote.find(requests, path)
                                .flatMap(found -> isOurs(found) ? Mono.just(found.tag()) : takeOver(found)))
                .map(this::hold);
    }

    private Mono<String> takeOver(LeaseNote.Stored found) {
        if (!found.hasLapsed()) {
            return Mono.empty();
        }
        return abortGuarded(found)
                .then(requests.put(path, note.toJson(), put -> put.ifMatch(found.tag())))
                .onErrorResume(
                        RequestFailure::isOtherVersion, beaten -> findOwn().map(LeaseNote.Stored::tag));
    }

    /** Settles a commit that may still be under way, before the lease stops guarding it. */
    private Mono<Void> abortGuarded(LeaseNote.Stored found) {
        return Mono.justOrEmpty(found.note().guarded()).flatMap(commit -> new Uploads(requests).abort(path, commit));
    }

    private StoreLease hold(String firstTag) {
        tag = firstTag;
        // A renewal that fails costs nothing until another writer takes over.
        Supplier<Mono<Void>> beat = () -> renew(null)
                .doOnError(LeaseLostException.class, lost -> heartbeat.dispose())
                .onErrorComplete();
        heartbeat.update(Mono.delay(note.term().dividedBy(RENEWALS_PER_TERM))
                .then(inTurn(beat))
                .repeat()
                .subscribe());
        return this;
    }

    @Override
    public Mono<Void> confirm() {
        return inTurn(() -> renew(null));
    }

    /** Confirms the lease, and has whoever takes it over abort an upload first. */
    Mono<Void> guard(Upload commit) {
        return inTurn(() -> renew(commit));
    }

    private Mono<Void> renew(@Nullable Upload guarded) {
        LeaseNote next = note.renewed(guarded);
        String expected = tag;
        note = next;
        return requests.put(path, next.toJson(), put -> put.ifMatch(expected))
                .doOnNext(written -> tag = written)
                .then()
                .onErrorResume(
                        RequestFailure::isOtherVersion,
                        changed -> findOwn()
                                .filter(own -> !own.tag().equals(expected))
                                .switchIfEmpty(Mono.error(() -> new LeaseLostException(path.toString())))
                                .flatMap(own -> {
                                    tag = own.tag();
                                    return own.note().renewal() == next.renewal() ? Mono.empty() : renew(null);
                                }));
    }

    /** A write whose answer was lost makes the next one fail, though the lease is still ours. */
    private Mono<LeaseNote.Stored> findOwn() {
        return LeaseNote.find(requests, path).filter(this::isOurs);
    }

    private boolean isOurs(LeaseNote.Stored found) {
        return found.note().holder().equals(note.holder());
    }

    /** Looks first, since not every server heeds the condition of a delete. */
    @Override
    public Mono<Void> release() {
        return inTurn(() -> findOwn().flatMap(own -> abortGuarded(own).then(requests.delete(path, own.tag()))))
                .doFirst(heartbeat::dispose);
    }

    /** Runs a step after the one before, and to its end. */
    private Mono<Void> inTurn(Supplier<Mono<Void>> step) {
        return Mono.fromFuture(() -> enqueue(step), true);
    }

    private synchronized CompletableFuture<Void> enqueue(Supplier<Mono<Void>> step) {
        CompletableFuture<Void> done = lastStep.handle((result, failure) -> step)
                .thenCompose(next -> next.get().toFuture());
        lastStep = done;
        return done;
    }
}
