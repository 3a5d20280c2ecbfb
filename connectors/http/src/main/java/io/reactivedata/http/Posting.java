package io.reactivedata.http;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.RunScope;
import io.reactivedata.connector.StreamEncoder;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.store.TemporaryFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One epoch of an {@link HttpSink}. Each batch is a part, which is posted either as it is appended or at the commit. */
final class Posting implements ResumableTransaction, PartWriter<Batch> {
    private static final String KEY = "key";
    private static final String OFFSET = "offset";

    private final PostOptions options;
    private final WriteContext context;
    private final Requests requests;
    private @Nullable TemporaryFile waiting;
    private long appended;
    private final AtomicLong accepted;

    /** Takes the number of batches that earlier runs have posted. */
    Posting(PostOptions options, WriteContext context, long posted) {
        this.options = options;
        this.context = context;
        this.requests = HttpConnection.requestsOf(options.connection);
        this.appended = posted;
        this.accepted = new AtomicLong(posted);
        requests.requireOwn(options.url);
        // Fails now if the format cannot hold the columns.
        StreamEncoder<?> unused = options.format.encoder(context.schema());
    }

    @Override
    public PartWriter<?> writer() {
        return this;
    }

    @Override
    public int chunkRows() {
        return options.batchRows;
    }

    @Override
    public long chunkBytes() {
        return options.batchBytes;
    }

    @Override
    public Batch encode(List<Block> chunk) throws IOException {
        return Batch.of(options.format.encoder(context.schema()), chunk);
    }

    @Override
    public Flux<WriteResult> append(Batch batch) {
        return Flux.defer(() -> {
            String delivery = options.delivery == null ? context.jobId() : options.delivery;
            String key = batch.key(delivery + "/" + context.write() + "/" + context.epoch() + "/" + appended++);
            if (options.eager) {
                return post(key, batch.body())
                        .onErrorMap(Failure.class, failure -> new WriteException(describe(failure), failure))
                        .thenReturn(part(batch, Map.of(KEY, key)));
            }
            if (waiting == null) {
                waiting = TemporaryFile.create(RunScope.current());
            }
            long offset = waiting.size();
            waiting.append(batch.body().duplicate());
            return Mono.just(part(batch, Map.of(KEY, key, OFFSET, Long.toString(offset))));
        });
    }

    private WriteResult part(Batch batch, Map<String, String> details) {
        return new WriteResult(
                options.url.toString(), batch.rows(), batch.body().remaining(), details);
    }

    @Override
    public Flux<WriteResult> finish() {
        return Flux.empty();
    }

    @Override
    public Flux<WriteResult> secure() {
        return Flux.empty();
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        TemporaryFile file = waiting;
        if (file == null) {
            return Mono.empty();
        }
        return Flux.fromIterable(results)
                .concatMap(part -> postFrom(file, part), 0)
                .onErrorMap(
                        Failure.class,
                        failure -> accepted.get() == 0 && failure.kind == Failure.Kind.REFUSED
                                ? new CommitRefusedException(describe(failure), failure)
                                : new WriteException(describe(failure), failure))
                .then()
                .publishOn(Schedulers.boundedElastic())
                .doOnTerminate(file::close);
    }

    private Mono<Void> postFrom(TemporaryFile file, WriteResult part) {
        ByteBuffer body = ByteBuffer.allocate(Math.toIntExact(part.bytes()));
        return file.read(Long.parseLong(requireNonNull(part.details().get(OFFSET))), body)
                .subscribeOn(Schedulers.boundedElastic())
                .then(Mono.defer(() -> post(requireNonNull(part.details().get(KEY)), body.flip())));
    }

    private Mono<Void> post(String key, ByteBuffer body) {
        Request request = new Request(
                options.url, Map.of("Content-Type", options.format.contentType(), options.keyHeader, key), body);
        // The status is the answer. The body is read only so that the connection can be used again.
        return requests.options
                .retries
                .around(requests.send(
                        request,
                        response -> response.body()
                                .then()
                                .timeout(requests.options.timeout)
                                .onErrorComplete()))
                .doOnSuccess(done -> accepted.incrementAndGet());
    }

    private String describe(Failure failure) {
        long before = accepted.get();
        return "Cannot post batch " + (before + 1) + " to " + options.url + ": " + failure.reason
                + (before == 0 ? "" : ". The server has accepted the " + before + " before it");
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return suspend(List.of());
    }

    @Override
    public Mono<Void> suspend(List<WriteResult> claimed) {
        return Mono.justOrEmpty(waiting).doOnNext(TemporaryFile::close).then();
    }
}
