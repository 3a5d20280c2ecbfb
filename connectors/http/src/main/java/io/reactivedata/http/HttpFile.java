package io.reactivedata.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.reactivedata.files.store.StoredFile;
import java.nio.ByteBuffer;
import java.util.Optional;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One version of a file on a server. Each read is a request for a range, which goes on from its last byte if it breaks. */
final class HttpFile implements StoredFile {
    private final Requests requests;
    private final Url url;
    private final String version;
    private final Download download;

    HttpFile(Requests requests, Url url, String version) {
        this.requests = requests;
        this.url = url;
        this.version = version;
        this.download = Download.of(requests, url);
    }

    @Override
    public Mono<Void> read(long position, ByteBuffer into) {
        return Mono.defer(() -> readFrom(position - into.position(), into))
                .onErrorMap(Failure.class, failure -> failure.reading(url));
    }

    /** @param origin the place in the file of the buffer's first byte */
    private Mono<Void> readFrom(long origin, ByteBuffer into) {
        Mono<Void> fromCopy = download.copy()
                .publishOn(Schedulers.boundedElastic())
                .flatMap(copy -> copy.version().equals(version)
                        ? copy.bytes().read(origin + into.position(), into)
                        : Mono.error(Versions.changed()));
        if (download.isFinished() || Versions.isDigest(version)) {
            return fromCopy;
        }
        Mono<Boolean> attempt = Mono.defer(() -> {
            long start = origin + into.position();
            return into.hasRemaining()
                    ? requests.send(
                            Request.get(url, ContentRange.asking(start, start + into.remaining())),
                            response -> receive(response, start, into))
                    : Mono.just(true);
        });
        // A server may send less than it was asked for.
        return requests.options
                .retries
                .around(attempt, into::position)
                .repeat()
                .takeUntil(ranged -> !ranged || !into.hasRemaining())
                .last()
                .flatMap(ranged -> ranged ? Mono.empty() : fromCopy);
    }

    /** Tells whether the server sent a range, and not the whole file. */
    private Mono<Boolean> receive(Response response, long start, ByteBuffer into) {
        if (response.status() == HttpResponseStatus.OK.code()) {
            return Mono.just(false);
        }
        ContentRange range = ContentRange.of(response).orElseThrow(Versions::changed);
        if (!Versions.validatorOf(response)
                .map(tag -> Versions.of(tag, range.fileBytes()))
                .equals(Optional.of(version))) {
            throw Versions.changed();
        }
        if (range.start() != start || range.end() <= start || range.end() > start + into.remaining()) {
            throw new Failure("the server sent the bytes from " + range.start() + " to " + range.end()
                    + ", which were not asked for");
        }
        int end = into.position() + (int) (range.end() - start);
        return response.body()
                .asByteBuffer()
                .doOnNext(bytes -> {
                    if (bytes.remaining() > end - into.position()) {
                        throw new Failure("the server sent more bytes than it announced");
                    }
                    into.put(bytes);
                })
                .then(Mono.defer(() -> into.position() == end
                        ? Mono.just(true)
                        : Mono.error(Failure.passing("the server sent fewer bytes than it announced", null))));
    }

    @Override
    public void close() {}
}
