package io.reactivedata.s3;

import io.reactivedata.files.store.LeaseLostException;
import io.reactivedata.files.store.StagedFile;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoreLease;
import io.reactivedata.files.store.StoredFile;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Lets every file format read and write {@code s3://} paths.
 *
 * <p>A staged file is an incomplete upload to its final key, with a note of it at the staged path.
 */
class S3Store implements Store {
    private static final int READ_AHEAD_BYTES = 16 << 20;

    private final Requests requests;
    private final Uploads uploads;

    S3Store() {
        this(S3Connection.standard());
    }

    S3Store(S3Connection connection) {
        this.requests = connection.requests();
        this.uploads = new Uploads(requests);
    }

    @Override
    public Set<String> schemes() {
        return Set.of("s3");
    }

    @Override
    public String locate(String pathOrUri) {
        return S3Path.parse(pathOrUri).toString();
    }

    @Override
    public boolean isObjectStore() {
        return true;
    }

    @Override
    public int readAheadBytes() {
        return READ_AHEAD_BYTES;
    }

    @Override
    public Duration leaseTerm() {
        return requests.patience().leaseTerm();
    }

    /** One file takes no right to list. An empty one gives way to a folder of its name, which some tools mark that way. */
    @Override
    public Mono<StoreEntry> describe(String path) {
        S3Path place = S3Path.of(path);
        Mono<StoreEntry> folder = ObjectListing.hasAny(requests, place)
                .filter(any -> any || place.key().isEmpty())
                .map(any -> new StoreEntry(path, StoreEntry.Kind.FOLDER, 0, ""));
        return describeFile(path)
                .map(file -> file.size() > 0 ? Mono.just(file) : folder.defaultIfEmpty(file))
                .defaultIfEmpty(place.fits() ? folder : Mono.empty())
                .flatMap(entry -> entry);
    }

    @Override
    public Mono<StoreEntry> describeFile(String path) {
        S3Path place = S3Path.of(path);
        return place.key().isEmpty() || !place.fits()
                ? Mono.empty()
                : requests.head(place).map(head -> ObjectFile.entry(place, head.contentLength(), head.eTag()));
    }

    @Override
    public Flux<StoreEntry> list(String folder, Predicate<String> descend) {
        return ObjectListing.of(requests, S3Path.of(folder), descend);
    }

    @Override
    public Mono<StoredFile> open(String path, String version) {
        return Mono.just(new ObjectFile(requests, S3Path.of(path), version));
    }

    @Override
    public Mono<StagedFile> stage(String staged, String path) {
        return Mono.fromCallable(() -> {
            S3Path.of(path).requireFits();
            S3Path.of(staged).requireFits();
            return new StagedUpload(uploads, S3Path.of(staged), S3Path.of(path).key());
        });
    }

    @Override
    public Mono<Long> stagedBytes(String staged) {
        S3Path note = S3Path.of(staged);
        return uploads.find(note)
                .filter(Upload::isFinished)
                .filterWhen(upload -> uploads.hasParts(note.withKey(upload.key()), upload.id()))
                .map(Upload::bytes);
    }

    @Override
    public Mono<Void> discard(String staged) {
        S3Path note = S3Path.of(staged);
        return uploads.find(note).flatMap(upload -> uploads.abort(note, upload).then(delete(staged)));
    }

    @Override
    public Mono<Void> publish(String staged, String path) {
        S3Path note = S3Path.of(staged);
        Mono<Upload> publishedBefore = describeFile(path)
                .switchIfEmpty(Mono.error(() -> new NoSuchFileException(staged)))
                .then(Mono.empty());
        return uploads.find(note)
                .switchIfEmpty(publishedBefore)
                .flatMap(upload ->
                        uploads.complete(note, upload, S3Path.of(path), false).then(delete(staged)));
    }

    @Override
    public Mono<Void> createIfAbsent(String staged, String path, StoreLease lease) {
        return commit(staged, path, (S3Lease) lease, true);
    }

    @Override
    public Mono<Void> replace(String staged, String path, StoreLease lease) {
        return commit(staged, path, (S3Lease) lease, false);
    }

    /** Leaves the note to be discarded with its folder, so that nothing can fail after the step that counts. */
    private Mono<Void> commit(String staged, String path, S3Lease lease, boolean onlyIfAbsent) {
        S3Path note = S3Path.of(staged);
        return uploads.find(note)
                .switchIfEmpty(
                        Mono.error(() -> new LeaseLostException(note.parent().toString())))
                .delayUntil(lease::guard)
                .flatMap(upload -> uploads.complete(note, upload, S3Path.of(path), onlyIfAbsent));
    }

    @Override
    public Mono<Void> delete(String path) {
        return requests.delete(S3Path.of(path), null);
    }

    /** The version that is seen before the lease is confirmed cannot be a successor's. */
    @Override
    public Mono<Void> delete(String path, StoreLease lease) {
        S3Path place = S3Path.of(path);
        return requests.head(place).flatMap(seen -> lease.confirm().then(requests.delete(place, seen.eTag())));
    }

    /** What S3 has acknowledged is durable. */
    @Override
    public Mono<Void> sync(String folder) {
        return Mono.empty();
    }

    @Override
    public Mono<StoreLease> lease(String path) {
        return S3Lease.take(requests, S3Path.of(path));
    }

    /** The service loader needs a public class, which here is out of users' reach. */
    public static final class Provided extends S3Store {}
}
