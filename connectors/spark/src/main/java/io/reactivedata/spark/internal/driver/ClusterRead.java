package io.reactivedata.spark.internal.driver;

import io.reactivedata.connector.ReadTask;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.job.TaskSlices;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.read.ReadSpec;
import io.reactivedata.internal.source.ListSource;
import io.reactivedata.spark.internal.task.Dealt;
import io.reactivedata.spark.internal.task.Feed;
import io.reactivedata.spark.internal.task.SentRead;
import io.reactivedata.spark.internal.task.StoredTask;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Operators;

/** The pieces of one read, grouped into partitions. They are serialized at once, so that a fault shows before any job. */
final class ClusterRead {
    /** What it costs to open a task, as if it were bytes. */
    private static final long OPENING_BYTES = 1 << 20;

    /** Partitions are not of quite equal cost, and with two for each slot the differences even out. */
    private static final int WAVES = 2;

    private final Session session;
    private final Scan scan;
    private final Progress.Position start;
    private final OperatorMeter meter;
    private final @Nullable BadRows rejects;
    private final List<Piece> pieces;
    private final List<byte[]> assignments = new ArrayList<>();
    private final List<TaskSize> sizes = new ArrayList<>();

    ClusterRead(
            Session session,
            Scan scan,
            List<Piece> all,
            TaskSlices.Span span,
            OperatorMeter meter,
            @Nullable BadRows rejects) {
        this.session = session;
        this.scan = scan;
        this.start = span.start();
        this.meter = meter;
        this.rejects = rejects;
        this.pieces = all.subList(Math.min(start.task(), span.end()), span.end());
        assign(partitionCount());
    }

    private int partitionCount() {
        int slots = session.sizes().slots();
        long bySize = costOf(pieces) / session.sizes().partitionBytes() / slots * slots + slots;
        int asked = scan.read().parallelism();
        long wanted = Math.max(bySize, asked > 0 ? Sizes.capped(asked) : (long) WAVES * slots);
        int most = scan.read().concurrency() > 0 ? scan.read().concurrency() : Integer.MAX_VALUE;
        return (int) Math.max(1, Math.min(Math.min(wanted, most), pieces.size()));
    }

    private static long costOf(List<Piece> some) {
        return some.stream().mapToLong(ClusterRead::costOf).reduce(0, Operators::addCap);
    }

    private static long costOf(Piece piece) {
        return Operators.addCap(piece.bytes(), OPENING_BYTES * piece.tasks().size());
    }

    /** Gives each partition at least one piece, and about its share of the cost that is left. */
    private void assign(int partitions) {
        long left = costOf(pieces);
        int first = 0;
        for (int later = partitions - 1; later >= 0; later--) {
            long share = left / (later + 1);
            long cost = 0;
            int end = first;
            while (end < pieces.size() - later
                    && (end == first || later == 0 || cost + costOf(pieces.get(end)) / 2 <= share)) {
                cost = Operators.addCap(cost, costOf(pieces.get(end++)));
            }
            add(first, pieces.subList(first, end));
            left -= cost;
            first = end;
        }
    }

    private void add(int first, List<Piece> own) {
        SentRead.Assignment assignment = new SentRead.Assignment(
                start.task() + first, own.stream().map(this::portable).toList());
        assignments.add(Portability.bytesOf(
                assignment, "the tasks of " + scan.read().source(), scan.read().site()));
        sizes.add(TaskSize.about(
                own.stream().mapToLong(Piece::rows).reduce(0, Operators::addCap),
                own.stream().mapToLong(Piece::bytes).reduce(0, Operators::addCap)));
    }

    /** The elements of a list go as columns, so they need not be serializable. */
    private Piece portable(Piece piece) {
        if (!(scan.table() instanceof ListSource)) {
            return piece;
        }
        int blockRows = session.boundary().blockRows();
        return new Piece(
                piece.tasks().stream()
                        .<ReadTask>map(task -> StoredTask.of(task, blockRows))
                        .toList(),
                piece.blocks());
    }

    /** Announces the tasks, for a run that has no others of this read. */
    void announce() {
        meter.expects(sizes.size(), sizes::get);
    }

    /** Tells whether the blocks that were asked for are dealt over the cluster, since the pieces are far too few. */
    boolean spreads() {
        return assignments.size() == pieces.size()
                && (pieces.size() < session.sizes().slots()
                        || 2L * pieces.size() <= Sizes.capped(scan.read().parallelism()))
                && pieces.stream().anyMatch(piece -> piece.blocks() > 1);
    }

    /** Returns the rows after some narrow steps, which a read that {@link #spreads} must not be given. */
    Shards through(List<PlannedStep> fused) {
        int count = assignments.size();
        List<Slot> slots = IntStream.range(0, count)
                .mapToObj(number -> new Slot(meter, number, sizes.get(number)))
                .toList();
        SentRead read = new SentRead(
                ReadSpec.of(scan).portable(),
                scan.read().site(),
                start,
                scan.read().concurrency() > 0
                        ? 1
                        : scan.concurrency(session.sizes().taskThreads()),
                session.tallyOf(
                        meter, (tally, partition) -> slots.get(partition).measured(tally)),
                rejects == null ? null : rejects.sendTo(session, count),
                fused.stream().map(step -> step.sendTo(session, count)).toList());
        JavaRDD<Feed> feeds = session.spark()
                .parallelize(assignments, count)
                .mapPartitionsWithIndex((partition, only) -> Shards.one(read.feedOf(only.next(), partition)), false);
        Shards rows = new Shards(
                session, feeds, slots, sizes.stream().mapToLong(TaskSize::bytes).reduce(0, Operators::addCap));
        return spreads() ? spread(rows) : rows;
    }

    /** Gives each piece a range of partitions. It goes by position, since two attempts may end their blocks differently. */
    private Shards spread(Shards rows) {
        int most = Sizes.capped(Sizes.MOST_PARTITIONS / pieces.size());
        long[][] starts = pieces.stream()
                .map(piece -> new EvenCut(piece.rows(), Math.max(1, piece.blocks())))
                .map(cut -> cut.startsOf((int) Math.min(most, cut.blocks())))
                .toArray(long[][]::new);
        int[] firsts = new int[starts.length + 1];
        for (int piece = 0; piece < starts.length; piece++) {
            firsts[piece + 1] = firsts[piece] + starts[piece].length;
        }
        return rows.shuffled(
                firsts[starts.length],
                meter,
                (read, attempt, piece) -> Dealt.byPosition(read, 0, starts[piece])
                        .map(dealt -> new Dealt(firsts[piece] + dealt.target(), dealt.rows())));
    }
}
