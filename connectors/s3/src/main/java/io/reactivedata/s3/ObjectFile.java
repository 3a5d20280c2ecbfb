package io.reactivedata.s3;

import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** One version of an object, which is its entity tag. Each read is a request for a range of that version. */
record ObjectFile(Requests requests, S3Path path, String version) implements StoredFile {
    static StoreEntry entry(S3Path path, long bytes, @Nullable String tag) {
        return new StoreEntry(path.toString(), StoreEntry.Kind.FILE, bytes, versionOf(tag));
    }

    /** Some servers quote a tag in a header and not in a listing. */
    private static String versionOf(@Nullable String tag) {
        return tag == null ? "" : tag.replace("\"", "");
    }

    @Override
    public Mono<Void> read(long position, ByteBuffer into) {
        return Mono.defer(() -> into.hasRemaining() ? fetch(position, into) : Mono.empty());
    }

    private Mono<Void> fetch(long position, ByteBuffer into) {
        if (version.isEmpty()) {
            return Mono.error(new IOException("the server gives it no ETag, so a change to it would go unnoticed"));
        }
        String range = position + "-" + (position + into.remaining() - 1);
        return requests.send(
                        path,
                        sdk -> sdk.getObject(
                                get -> get.bucket(path.bucket())
                                        .key(path.key())
                                        .range("bytes=" + range)
                                        .ifMatch('"' + version + '"'),
                                new RangeReceiver(into)))
                .onErrorMap(RequestFailure::isOtherVersion, failure -> gone())
                .flatMap(response -> check(response, range, position, into.remaining()))
                .doOnSuccess(done -> into.position(into.limit()));
    }

    /** A server or a cache on the way may ignore the condition or the range. */
    private Mono<Void> check(GetObjectResponse response, String range, long position, long bytes) {
        if (!versionOf(response.eTag()).equals(version)) {
            return Mono.error(gone());
        }
        String sent = response.contentRange();
        boolean startsRight = sent == null ? position == 0 : sent.startsWith("bytes " + range + "/");
        return startsRight && Objects.equals(response.contentLength(), bytes)
                ? Mono.empty()
                : Mono.error(new IOException("the server was asked for the bytes " + range + ", and sent others"));
    }

    private NoSuchFileException gone() {
        return new NoSuchFileException(path.toString());
    }

    @Override
    public void close() {}
}
