package io.reactivedata.internal.snapshot;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.ReadException;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Plans;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Step;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import reactor.core.publisher.Mono;

/** Makes the plan that computes a snapshot again: it writes nothing, and reads only what was read the first time. */
final class Replay {
    private static final Rejects DROPPED = Rejects.to(new Nowhere());

    private final IdentityHashMap<Plan.Read, Table> tables;
    private final IdentityHashMap<Plan, Plan> replays = new IdentityHashMap<>();

    private Replay(IdentityHashMap<Plan.Read, Table> tables) {
        this.tables = tables;
    }

    /**
     * Returns the replay of a plan, given its reads as they were first opened.
     *
     * @throws ReadException if a source cannot be read again
     */
    static Plan of(Plan origin, IdentityHashMap<Plan.Read, Table> tables) {
        Replay replay = new Replay(tables);
        for (Plan node : Plans.inputsFirst(
                List.of(origin), node -> Edition.bindingAt(node).isEmpty())) {
            replay.replays.put(node, replay.replayOf(node));
        }
        return replay.known(origin);
    }

    private Plan known(Plan node) {
        return requireNonNull(replays.get(node));
    }

    private Plan replayOf(Plan node) {
        Optional<Edition> earlier = Edition.bindingAt(node);
        if (earlier.isPresent()) {
            earlier.get().tables().forEach((read, table) -> requireSame(tables.getOrDefault(read, table), table));
            return node;
        }
        if (node instanceof Plan.Read read) {
            if (!read.source().isRepeatable() || !read.source().isBounded()) {
                throw new ReadException("its source, " + read.source() + ", cannot be read again");
            }
            Table first = tables.get(read);
            return first == null
                    ? read
                    : new Plan.Read(new Unchanged(read.source(), first), read.parallelism(), read.concurrency());
        }
        if (node instanceof Plan.Then then && then.step().writes()) {
            // The steps stay, since they decide what a source is told and which rows are bad.
            Op silent = then.step().op() instanceof RowOps.WriteTo
                    ? new RowOps.WriteTo(DROPPED.sink())
                    : new RowOps.OnBadRows(DROPPED);
            return new Plan.Then(
                    known(then.input()), new Step(silent, then.step().site()));
        }
        return Plans.withInputs(node, this::known);
    }

    static void requireSame(Table first, Table now) {
        InputVersion.difference(first.inputVersions(), now.inputVersions()).ifPresent(change -> {
            throw new ReadException(change + " since the snapshot was computed. Make a new snapshot of the new data");
        });
    }

    private record Nowhere() implements Sink {
        @Override
        public Mono<Transaction> begin(WriteContext context) {
            return Mono.empty();
        }

        @Override
        public String toString() {
            return "nowhere";
        }
    }

    @SuppressWarnings("serial") // It never leaves its run.
    private record Unchanged(Source source, Table first) implements Source {
        /** A read that other branches shared was opened without hints, which may have given it other types. */
        @Override
        public Mono<Table> open(OpenRequest request) {
            OpenRequest unhinted =
                    new OpenRequest(List.of(), column -> Optional.empty(), request.rejectsBadRows(), request.workers());
            return openAsBefore(request)
                    .switchIfEmpty(Mono.defer(() -> openAsBefore(unhinted)))
                    .switchIfEmpty(Mono.error(() -> new ReadException(
                            source + " no longer has the columns " + first.schema() + ". Make a new snapshot")));
        }

        private Mono<Table> openAsBefore(OpenRequest request) {
            return source.open(request)
                    .doOnNext(now -> requireSame(first, now))
                    .filter(now -> now.schema().equals(first.schema()));
        }

        @Override
        public String toString() {
            return source.toString();
        }
    }
}
