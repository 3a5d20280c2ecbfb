package io.reactivedata.spark.internal.driver;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.spark.internal.task.Dealt;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Kept rows, and where each of their partitions starts among them. */
final class Counted {
    /** The rows of one partition, and their size in memory. */
    record Size(long rows, long bytes) implements Serializable {
        static Mono<Size> of(Flux<Block> blocks) {
            return blocks.reduce(
                    new Size(0, 0),
                    (size, block) -> new Size(size.rows + block.rowCount(), size.bytes + block.bytes()));
        }
    }

    private final Shards rows;
    private final long[] starts;
    private final long bytes;

    /** Takes kept rows, and the sizes of their first partitions, which are all that it stands for. */
    Counted(Shards kept, List<Size> sizes, CallSite site) {
        long[] ends = LongStream.concat(LongStream.of(0), sizes.stream().mapToLong(Size::rows))
                .toArray();
        Arrays.parallelPrefix(ends, Long::sum);
        this.starts = ends;
        this.bytes = sizes.stream().mapToLong(Size::bytes).sum();
        this.rows = kept.slice(0, sizes.size())
                .ofBytes(bytes)
                .map((blocks, attempt, own) -> expecting(ends[own + 1] - ends[own], blocks, site));
    }

    /** Runs a job that keeps and counts all the rows. */
    static Counted of(Shards rows, CallSite site) {
        Shards kept = rows.kept();
        return new Counted(kept, kept.ask(Size.class, (blocks, attempt, own) -> Size.of(blocks)), site);
    }

    /** A partition that was lost is computed again, and with other rows all positions after it would be wrong. */
    private static Flux<Block> expecting(long rows, Flux<Block> blocks, CallSite site) {
        AtomicLong seen = new AtomicLong();
        return blocks.doOnNext(block -> seen.addAndGet(block.rowCount()))
                .concatWith(Mono.defer(() -> seen.get() == rows
                        ? Mono.empty()
                        : Mono.error(new DataException(
                                site.locate("Cannot go by position: the count of rows in a lost partition was " + rows
                                        + ", and " + seen + " when it was computed again."
                                        + " Make the functions before this step deterministic")))));
    }

    Shards rows() {
        return rows;
    }

    /** Returns the position of each partition's first row. */
    long[] starts() {
        return Arrays.copyOf(starts, starts.length - 1);
    }

    long total() {
        return starts[starts.length - 1];
    }

    long bytes() {
        return bytes;
    }

    /** Returns the same rows in partitions that start at other positions, of which the first is 0. */
    Shards startingAt(long[] others, OperatorMeter host) {
        long[] own = starts();
        return Arrays.equals(own, others)
                ? rows
                : rows.shuffled(
                        others.length, host, (blocks, attempt, from) -> Dealt.byPosition(blocks, own[from], others));
    }
}
