package io.reactivedata.http;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import java.util.List;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/**
 * Posts rows in batches, one at a time and in order, from {@link Http#sink}. Every option returns a copy.
 *
 * <p>A post cannot be taken back, so this sink is not all or nothing. Batches wait on disk until the run commits, and a run
 * that fails before that posts none; but if a batch is then refused, those before it stay. A batch may arrive more than
 * once, always with the same idempotency key, so it counts once only if the server honours that key.
 */
public final class HttpSink implements ResumableSink {
    private static final long serialVersionUID = 1;

    private final PostOptions options;

    HttpSink(PostOptions options) {
        this.options = options;
    }

    /** Sets the credentials and client. Lineage holds only their name. */
    public HttpSink connection(String name, HttpConnection connection) {
        return with(copy -> copy.connection = new NamedConnection<>(name, connection));
    }

    /** Sets what each batch is a document of. The default is a JSON array. */
    public HttpSink format(DataFormat format) {
        return with(copy -> {
            copy.format = requireNonNull(format, "format");
            copy.formatName = null;
        });
    }

    /** Sets a format with options of its own, which lineage holds by name and a catalog supplies as a connection. */
    public HttpSink format(String name, DataFormat format) {
        return format(format).with(copy -> copy.formatName = requireNonNull(name, "name"));
    }

    /** Sets the most rows in a batch. The default is 1,000. */
    public HttpSink batchRows(int rows) {
        return with(copy -> copy.batchRows = Settings.atLeast(1, "batchRows", rows));
    }

    /** Ends a batch early once its rows take this much memory; as text they may take more. The default is 1 MiB. */
    public HttpSink batchBytes(int bytes) {
        return with(copy -> copy.batchBytes = Settings.atLeast(1, "batchBytes", bytes));
    }

    /** Sets the header that carries the key. The default is {@code Idempotency-Key}. */
    public HttpSink keyHeader(String name) {
        return with(copy -> copy.keyHeader = Settings.headerName(name));
    }

    /** Derives the keys from a name instead of the job's id, so that a later run of the same rows repeats them. */
    public HttpSink delivery(String name) {
        return with(copy -> copy.delivery = requireNonNull(name, "name"));
    }

    /** Posts each batch as soon as it is full, and needs no disk. A run that fails then leaves what it has posted. */
    public HttpSink eager() {
        return with(copy -> copy.eager = true);
    }

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        return Mono.fromSupplier(() -> new Posting(options, context, 0));
    }

    @Override
    public Mono<ResumableTransaction> resume(WriteContext context, List<WriteResult> claimed) {
        return options.eager
                ? Mono.fromSupplier(() -> new Posting(options, context, claimed.size()))
                : Mono.error(
                        new WriteException(
                                "Cannot write to " + this
                                        + " under a checkpoint: the batches that wait for the commit would not outlive the process. Set eager()"));
    }

    @Override
    public Mono<Void> discard(String jobId) {
        return Mono.empty();
    }

    @Override
    public Description describe() {
        return HttpConnector.describe(options);
    }

    private HttpSink with(Consumer<PostOptions> change) {
        return new HttpSink(options.with(change));
    }

    @Override
    public String toString() {
        return "Post(" + options.url + ")";
    }
}
