package io.reactivedata.internal.write;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.DataException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.flow.Scope;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;
import reactor.core.publisher.Mono;

/** Writes the bad rows of a run. The worker that fills a chunk writes it, which holds back all others that have one. */
public final class RejectLog {
    private static final long MAX_PENDING_BYTES = 1 << 20;

    /** Tasks find bad rows side by side, so only those of one chunk can be put in order. */
    private static final Comparator<Row> INPUT_ORDER = Comparator.comparing(
                    (Row row) -> Objects.requireNonNullElse(row.getString("file"), ""))
            .thenComparingLong(row -> row.isNull("line") ? 0 : row.getLong("line"));

    private final Rejects rejects;
    private final SinkSession session;
    private final Scope scope;
    private final List<Row> pending = new ArrayList<>();
    private long pendingBytes;
    private @Nullable DataException broken;
    private long count;

    RejectLog(Rejects rejects, SinkSession session, Scope scope) {
        this.rejects = rejects;
        this.session = session;
        this.scope = scope;
        this.count = session.earlierRejectedRows();
    }

    SinkSession session() {
        return session;
    }

    synchronized long count() {
        return count;
    }

    /** The way in for one step, which counts its own bad rows. */
    public final class Inlet implements Consumer<BadRow> {
        private final AtomicLong accepted = new AtomicLong();

        @Override
        public void accept(BadRow row) {
            add(row);
            accepted.incrementAndGet();
        }

        /** Returns how other processes stage bad rows, unless the sink takes one writer or has declined. */
        public Optional<Round> round() {
            return session.round(part -> {});
        }

        /** Counts bad rows that a task of the {@link #round} has staged. */
        public void staged(long rows) {
            accepted.addAndGet(rows);
            addStaged(rows);
        }

        long count() {
            return accepted.get();
        }
    }

    public Inlet newInlet() {
        return new Inlet();
    }

    private synchronized void add(BadRow row) {
        if (broken != null) {
            throw broken;
        }
        if (count >= rejects.limit()) {
            throw new DataException(tooMany() + ". The next is: " + row.error().getMessage(), row.error());
        }
        count++;
        session.writer().ifPresent(writer -> keep(row, writer));
    }

    private synchronized void addStaged(long rows) {
        count += rows;
        if (count > rejects.limit()) {
            throw new DataException(tooMany());
        }
    }

    private String tooMany() {
        return "Cannot set aside more than " + Plural.of(rejects.limit(), "bad row")
                + ": raise the limit of the rejects, or mend the input";
    }

    private void keep(BadRow row, PartWriter<?> writer) {
        String reason = String.valueOf(row.error().getMessage());
        pending.add(Row.of(Rejects.SCHEMA, row.file(), row.line(), wellFormed(row.raw()), wellFormed(reason)));
        pendingBytes += row.raw().length() + reason.length();
        if (pending.size() >= writer.chunkRows() || pendingBytes >= Math.min(writer.chunkBytes(), MAX_PENDING_BYTES)) {
            await(() -> flush(writer));
        }
    }

    /** Stages the rows so far and makes them durable, for a checkpoint. */
    synchronized void secure() {
        session.endRound();
        session.writer().ifPresent(writer -> {
            await(() -> flush(writer));
            await(() -> session.secure().doOnNext(session::record).then());
        });
    }

    private void await(Supplier<Mono<Void>> call) {
        if (broken != null) {
            throw broken;
        }
        try {
            scope.toTheEnd(call).block();
        } catch (RuntimeException e) {
            broken = session.failure(Exceptions.unwrap(e));
            throw broken;
        }
    }

    /** Stages what is left, once nothing adds rows any more. */
    synchronized Mono<Void> finish() {
        if (broken != null) {
            return Mono.error(broken);
        }
        session.endRound();
        return session.writer()
                .map(writer -> scope.toTheEnd(() -> flush(writer))
                        .then(scope.toTheEnd(
                                () -> writer.finish().doOnNext(session::record).then()))
                        .onErrorMap(session::failure))
                .orElse(Mono.empty());
    }

    private <C> Mono<Void> flush(PartWriter<C> writer) {
        if (pending.isEmpty()) {
            return Mono.empty();
        }
        pending.sort(INPUT_ORDER);
        Block chunk = Block.ofRows(Rejects.SCHEMA, pending);
        pending.clear();
        pendingBytes = 0;
        return Mono.fromCallable(() -> writer.encode(List.of(chunk)))
                .flatMapMany(writer::append)
                .doOnNext(session::record)
                .then();
    }

    /** Half a surrogate pair may be just what made the row bad, and must not make its report bad too. */
    private static String wellFormed(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
}
