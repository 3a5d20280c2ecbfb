package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Plan;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Stands in for a snapshot in the plan of one run, with a task for each piece. Its blocks keep their metadata. */
@SuppressWarnings("serial") // It never leaves its run.
public final class SnapshotSource implements Source, Table {
    private final SnapshotNode snapshot;
    private final Edition edition;
    private final IntFunction<Flux<Block>> pieces;

    SnapshotSource(SnapshotNode snapshot, Edition edition, IntFunction<Flux<Block>> pieces) {
        this.snapshot = snapshot;
        this.edition = edition;
        this.pieces = pieces;
    }

    /** Returns the tables that the rows of a table were first read from. */
    public static Collection<Table> behind(Table table) {
        return table instanceof SnapshotSource kept ? kept.edition.tables().values() : List.of(table);
    }

    /** Tells whether a task may be closed and opened again. One that computes its piece would call functions twice. */
    public static boolean mayReopen(Source source) {
        return source instanceof SnapshotSource kept ? kept.edition.isComplete() : source.isRepeatable();
    }

    /** Tells whether any piece of a source can be read alone, and again. */
    static boolean isReadInPieces(Source source) {
        return source instanceof SnapshotSource kept ? kept.edition.recipe().isPresent() : source.isRepeatable();
    }

    SnapshotNode snapshot() {
        return snapshot;
    }

    Edition edition() {
        return edition;
    }

    Plan.Read asRead(int threads) {
        int concurrency = edition.isComplete()
                ? 0
                : edition.recipe().map(recipe -> recipe.piecesAtOnce(threads)).orElse(0);
        return new Plan.Read(this, 0, concurrency);
    }

    /** Says how much is kept, for {@code explain}. */
    public String state() {
        return "kept: " + edition.shelf().keptPieces() + " of " + edition.pieces() + " pieces";
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public Schema schema() {
        return edition.schema();
    }

    @Override
    public List<InputVersion> inputVersions() {
        return behind(this).stream()
                .flatMap(table -> table.inputVersions().stream())
                .distinct()
                .sorted(Comparator.comparing(InputVersion::name))
                .toList();
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        return Mono.just(IntStream.range(0, edition.pieces())
                .<ReadTask>mapToObj(number -> new Task(pieces, number, estimateOf(number)))
                .toList());
    }

    private TaskEstimate estimateOf(int number) {
        Optional<KeptPiece> kept = edition.shelf().get(number);
        if (kept.isPresent()) {
            return new TaskEstimate(
                    kept.get().rows(), edition.shelf().isOwned(), kept.get().bytes(), 0);
        }
        Piece read = edition.recipe().orElseThrow().pieces().get(number);
        return TaskEstimate.about(read.rows(), read.bytes()).withReaderBytes(read.readerBytes());
    }

    @Override
    public String toString() {
        return snapshot.toString();
    }

    private record Task(IntFunction<Flux<Block>> pieces, int number, TaskEstimate estimate) implements ReadTask {
        @Override
        public Flux<Block> read(ReadContext context) {
            return pieces.apply(number);
        }
    }
}
