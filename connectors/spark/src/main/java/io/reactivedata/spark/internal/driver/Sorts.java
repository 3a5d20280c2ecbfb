package io.reactivedata.spark.internal.driver;

import io.reactivedata.block.Block;
import io.reactivedata.internal.keyed.Sorting;
import io.reactivedata.internal.operator.Limit;
import io.reactivedata.internal.plan.KeyedOps;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts on the cluster: the rows wait until a sample of their keys has cut the ranges, and each range is sorted alone. */
final class Sorts {
    /** Up to so many first rows, each partition finds its own, and one task merges those. */
    static final long FEW_ROWS = 100_000;

    private static final int KEYS_PER_RANGE = 64;

    private Sorts() {}

    static Shards sort(PlannedStep step, Shards rows) {
        KeyedOps.Sort op = (KeyedOps.Sort) step.op();
        int ranges = rows.session().sizes().partitionsFor(rows);
        if (ranges == 1) {
            return step.inEach(rows);
        }
        if (op.limit() <= FEW_ROWS) {
            return step.inEach(firstOfEach(op, rows).narrowedTo(1, step.meter()));
        }
        Shards kept = rows.kept();
        List<byte[]> sample = sampleOf(op, kept, ranges);
        return step.inEach(step.dealt(
                kept, sample.isEmpty() ? 1 : ranges, live -> new Sorting(op, live.exchange()).mapSide(sample, ranges)));
    }

    /** Keeps the first rows of each partition, in order. */
    static Shards firstOfEach(KeyedOps.Sort op, Shards rows) {
        return rows.map((blocks, attempt, own) ->
                new Limit(op.limit()).apply(new Sorting(op, attempt.run().exchange()).apply(blocks)));
    }

    /** Returns a sample of one key for each range, or none if there are no rows. Every task is sent it, so it is no larger. */
    private static List<byte[]> sampleOf(KeyedOps.Sort op, Shards kept, int ranges) {
        int size = KEYS_PER_RANGE * Math.max(1, ranges / kept.count());
        List<Sample> samples = kept.ask(Sample.class, (blocks, attempt, own) -> {
            Sorting sorting = new Sorting(op, attempt.run().exchange());
            return blocks.reduce(new Sample(1, List.of()), (sample, block) -> sample.and(block, sorting, size));
        });
        double share = samples.stream().mapToDouble(Sample::share).min().orElseThrow();
        List<byte[]> keys = samples.stream()
                .flatMap(sample -> sample.thinnedTo(share).keys.stream())
                .sorted(Arrays::compareUnsigned)
                .toList();
        return IntStream.range(0, keys.isEmpty() ? 0 : ranges)
                .mapToObj(range -> keys.get((int) ((long) range * keys.size() / ranges)))
                .toList();
    }

    /** The keys of a share of some rows. It decides only the sizes of the ranges, never the result. */
    private record Sample(double share, List<byte[]> keys) implements Serializable {
        /** Adds a block, and halves the share until no more than twice the wanted keys are left. */
        Sample and(Block block, Sorting sorting, int wanted) {
            double expected = share * block.rowCount();
            boolean skipped = expected < 1 && ThreadLocalRandom.current().nextDouble() >= expected;
            Sample all = skipped
                    ? this
                    : new Sample(
                            share,
                            Stream.concat(keys.stream(), sorting.sample(block, share).stream())
                                    .toList());
            while (all.keys.size() > 2 * wanted) {
                all = all.thinnedTo(all.share / 2);
            }
            return all;
        }

        Sample thinnedTo(double less) {
            return new Sample(
                    less,
                    keys.stream()
                            .filter(key -> ThreadLocalRandom.current().nextDouble() < less / share)
                            .toList());
        }
    }
}
