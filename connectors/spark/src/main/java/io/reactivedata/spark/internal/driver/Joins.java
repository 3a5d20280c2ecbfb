package io.reactivedata.spark.internal.driver;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.keyed.Joining;
import io.reactivedata.internal.keyed.Zipping;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.wiring.PlanMeters;
import io.reactivedata.spark.internal.task.Attempt;
import io.reactivedata.spark.internal.task.Channel;
import io.reactivedata.spark.internal.task.Dealt;
import io.reactivedata.spark.internal.task.Packets;
import io.reactivedata.spark.internal.task.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import reactor.core.publisher.Flux;

/** Joins on the cluster. A small right side is broadcast, and otherwise both are dealt by key, or by position for a zip. */
record Joins(ResolvedJoin join, Schema leftSchema, Schema rightSchema, Channel<Tally> tally) implements Serializable {
    /** An estimate knows nothing of filters and groups, so a side up to this many times too large is measured. */
    private static final int WORTH_MEASURING = 64;

    Shards apply(Shards left, Shards right, OperatorMeter host) {
        if (left.count() == 1 && right.count() == 1) {
            return join.spec().kind() == JoinKind.ZIP
                    ? zip(left, right, new long[] {0})
                    : left.pairedWith(right, this::joined);
        }
        if (join.spec().kind() == JoinKind.ZIP) {
            Counted lefts = Counted.of(left, join.site());
            Counted rights = Counted.of(right, join.site());
            long[] rowsBefore = LongStream.of(lefts.starts())
                    .map(start -> Math.min(start, rights.total()))
                    .toArray();
            return zip(lefts.rows(), rights.startingAt(lefts.starts(), host), rowsBefore);
        }
        long most = left.session().sizes().broadcastBytes();
        if (!join.spec().kind().isLookup() || right.bytes() / WORTH_MEASURING >= most) {
            return byKey(left, right, host);
        }
        // The rows are fetched by a second job, or the driver might be sent far more than it may hold.
        long bytes = Counted.of(right, join.site()).bytes();
        return bytes <= most ? broadcast(left, right.kept()) : byKey(left, right.kept(), host);
    }

    private Shards zip(Shards left, Shards right, long[] rowsBefore) {
        return left.pairedWith(right, (lefts, rights, attempt, own) -> {
            OperatorMeter meter = attempt.meter(tally, own, join.site());
            Zipping zipping = new Zipping(
                    join,
                    leftSchema,
                    rightSchema,
                    rowsBefore[own],
                    guardIn(attempt),
                    attempt.run().operators(meter).exchange());
            return PlanMeters.output(meter, zipping.apply(lefts, rights));
        });
    }

    private Shards broadcast(Shards left, Shards right) {
        byte[][] packets = right
                .ask(
                        byte[][].class,
                        (blocks, attempt, own) ->
                                blocks.map(new Packets()::encode).collectList().map(all -> all.toArray(byte[][]::new)))
                .stream()
                .flatMap(Stream::of)
                .toArray(byte[][]::new);
        Broadcast<byte[][]> table = left.session().spark().broadcast(packets);
        left.session().freeUnlessNeeded(() -> table.destroy());
        return left.map((blocks, attempt, own) ->
                joined(blocks, attempt.onWorker(Packets.blocks(List.of(table.value()))), attempt, own));
    }

    private Shards byKey(Shards left, Shards right, OperatorMeter host) {
        Sizes sizes = left.session().sizes();
        int partitions = Math.max(sizes.partitionsFor(left), sizes.partitionsFor(right));
        return dealt(JoinSide.LEFT, left, partitions, host)
                .pairedWith(dealt(JoinSide.RIGHT, right, partitions, host), this::joined);
    }

    private Shards dealt(JoinSide side, Shards rows, int partitions, OperatorMeter host) {
        return rows.shuffled(partitions, host, (blocks, attempt, own) -> {
            Exchange exchange = attempt.run().exchange();
            Joining joining = new Joining(join, leftSchema, rightSchema, guardIn(attempt), exchange);
            return Dealt.by(joining.mapSide(side, partitions), blocks, exchange);
        });
    }

    private Flux<Block> joined(Flux<Block> left, Flux<Block> right, Attempt attempt, int partition) {
        OperatorMeter meter = attempt.meter(tally, partition, join.site());
        return PlanMeters.output(
                meter,
                attempt.run()
                        .operators(meter)
                        .joiningOf(join, leftSchema, rightSchema)
                        .apply(left, right));
    }

    private Guard guardIn(Attempt attempt) {
        return attempt.run().guardOf(join.site(), null);
    }
}
