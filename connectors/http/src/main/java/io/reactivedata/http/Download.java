package io.reactivedata.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.reactivedata.connector.RunScope;
import io.reactivedata.files.store.TemporaryFile;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A run's copy of a file that cannot be read in ranges. It is fetched once, in one response, so it is of one version. */
final class Download implements Closeable {
    private static final int QUEUED_BUFFERS = 16;

    /** All of a file. */
    record Copy(TemporaryFile bytes, String version) {}

    private record Key(Requests requests, Url url) {}

    private final Requests requests;
    private final RunScope run;
    private final Mono<Copy> shared;
    private @Nullable TemporaryFile file;
    private boolean closed;
    private volatile @Nullable Copy finished;

    private Download(Requests requests, Url url, RunScope run) {
        this.requests = requests;
        this.run = run;
        Request whole = Request.get(url, Map.of("Accept-Encoding", "identity"));
        this.shared = requests.options
                .retries
                .around(requests.send(whole, this::save))
                .cacheInvalidateIf(copy -> false);
    }

    /** Returns the current run's download of a URL, which has not started if this is the first to ask. */
    static Download of(Requests requests, Url url) {
        RunScope run = RunScope.current();
        return run.keep(new Key(requests, url), () -> new Download(requests, url, run));
    }

    boolean isFinished() {
        return finished != null;
    }

    Mono<Copy> copy() {
        return Mono.fromSupplier(() -> finished).switchIfEmpty(shared);
    }

    /** Stores the body of a response that has the whole file, in place of what an earlier attempt left. */
    Mono<Copy> save(Response response) {
        if (response.status() != HttpResponseStatus.OK.code()) {
            return Mono.error(new Failure(
                    "the server answered " + HttpResponseStatus.valueOf(response.status()) + " for all of it"));
        }
        MessageDigest digest = Versions.newDigest();
        Optional<String> validator = Versions.validatorOf(response);
        // The body is subscribed at once, and the empty array lets a file without bytes be made off the event loop too.
        return response.body()
                .asByteArray()
                .defaultIfEmpty(new byte[0])
                .publishOn(Schedulers.boundedElastic(), QUEUED_BUFFERS)
                .index((number, bytes) -> {
                    if (validator.isEmpty()) {
                        digest.update(bytes);
                    }
                    return append(bytes, number == 0);
                })
                .last()
                .map(whole -> new Copy(
                        whole,
                        validator
                                .map(tag -> Versions.of(tag, whole.size()))
                                .orElseGet(() -> Versions.ofDigest(digest.digest(), whole.size()))))
                .doOnNext(copy -> finished = copy);
    }

    private synchronized TemporaryFile append(byte[] bytes, boolean first) {
        if (closed) {
            throw new CancellationException("The run has ended");
        }
        if (first || file == null) {
            discard();
            file = TemporaryFile.create(run);
        }
        long most = requests.options.maxDownloadBytes;
        if (bytes.length > most - file.size()) {
            throw new Failure("its server offers no ranges, and it has more than " + most
                    + " bytes to copy. Raise maxDownloadBytes");
        }
        file.append(ByteBuffer.wrap(bytes));
        return file;
    }

    private void discard() {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        discard();
    }
}
