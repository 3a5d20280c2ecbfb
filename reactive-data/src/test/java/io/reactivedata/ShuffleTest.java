package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShuffleTest extends KeyedFixture {
    /** Draws with the JDK's SplitMix64, as the manual says that a shuffle does. */
    private static long[] ranks(long seed, int epoch, int rows) {
        return new SplittableRandom(draw(draw(seed, 0), epoch))
                .longs(rows)
                .map(draw -> draw >>> 1)
                .toArray();
    }

    private static long draw(long seed, int index) {
        return new SplittableRandom(seed).longs().skip(index).findFirst().orElseThrow();
    }

    private static String ranked(long seed, int epoch) {
        return Arrays.toString(ranks(seed, epoch, FIRST.rowCount())) + "[position + 1]";
    }

    private static String numbered(String rows) {
        return "select * exclude position from (select *, row_number() over (order by id) - 1 as position from (" + rows
                + ")) ";
    }

    @ParameterizedTest
    @EnumSource
    void aShuffleOrdersByADrawForEachPosition(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        for (long seed : new long[] {0, -7}) {
            String sql = numbered("from t") + "order by " + ranked(seed, 0);
            assertSameRowsInOrder(table.shuffle(seed), sql);
            assertSameRowsInOrder(table.shuffle(seed).limit(17), sql + " limit 17");
            assertSameRowsInOrder(
                    table.shuffleWithin(30, seed), numbered("from t") + "order by position // 30, " + ranked(seed, 0));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSampleKeepsThePositionsWhoseDrawIsBelowTheFraction(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        String draws =
                Arrays.toString(new SplittableRandom(draw(5, 1)).doubles(400).toArray());
        for (double fraction : new double[] {0, 0.3, 1}) {
            assertSameRowsInOrder(
                    table.sample(fraction, 5), "from t where " + draws + "[id + 1] < " + fraction + " order by id");
        }
        assertSameRowsInOrder(
                table.filter(col("i").gt(0))
                        .sample(0.5, 5)
                        .filter(col("id").gt(99))
                        .select("s")
                        .limit(20),
                "select s from (" + numbered("from t where i > 0") + "where " + draws
                        + "[position + 1] < 0.5) where id > 99 order by id limit 20");
    }

    @ParameterizedTest
    @EnumSource
    void otherStepsKeepTheirMeaningAroundAShuffle(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        assertSameRowsInOrder(
                table.filter(col("i").gt(0)).shuffle(1).filter(col("id").gt(99)).limit(25),
                numbered("from t where i > 0") + "where id > 99 order by " + ranked(1, 0) + " limit 25");
        assertSameRowsInOrder(table.filter(col("id").lt(0)).shuffle(1), "from t where false");
        assertThat(Waits.get(table.shuffle(1).count())).isEqualTo(400);
        assertThat(Waits.get(table.shuffleWithin(7, 1).count())).isEqualTo(400);
    }

    @Test
    void aSourceIsNotToldOfWhatFollowsADraw() {
        List<UnaryOperator<Dataset<Row>>> steps = List.of(
                rows -> rows.sample(0.5, 1),
                rows -> rows.shuffle(1),
                rows -> rows.shuffleWithin(10, 1),
                rows -> rows.split(2).get(0),
                rows -> rows.trainTestSplit(Holdout.of(0.5, 1)).test(),
                rows -> rows.trainTestSplit(Holdout.of(0.5, 1).streaming()).test());
        for (UnaryOperator<Dataset<Row>> step : steps) {
            ProbeSource source = ProbeSource.of(3, 20);
            assertThat(ids(step.apply(read(source)).filter(col("id").gt(9)).select("id")))
                    .isNotEmpty();
            assertThat(source.openRequest.get().filters()).isEmpty();
            assertThat(source.scanRequest.get().filters()).isEmpty();
            assertThat(source.scanRequest.get().columns().names()).containsExactly("id");

            assertThat(ids(step.apply(read(source)).limit(3))).hasSize(3);
            assertThat(source.scanRequest.get().limit()).isEqualTo(Long.MAX_VALUE);
        }
    }

    @Test
    void aShuffleThatIsDealtSeveralTimesHasTheSameOrder() {
        Engine tight = engine(settings -> settings.memoryBudget(1));
        AtomicLong spilled = new AtomicLong();
        long[] ranks = ranks(3, 0, 20_000);

        List<Long> shuffled = Waits.list(Dataset.range(20_000)
                .withColumn("tag", col("id"))
                .on(tight)
                .shuffle(3)
                .rows()
                .doOnNext(row -> spilled.accumulateAndGet(tight.usedSpill(), Math::max))
                .map(row -> row.getLong("tag")));

        assertThat(shuffled)
                .isEqualTo(Blocks.upTo(20_000).stream()
                        .sorted(Comparator.comparingLong(id -> ranks[id.intValue()]))
                        .toList());
        assertThat(spilled).hasPositiveValue();
    }

    @Test
    void aSampleAndAWindowedShuffleStreamAnInputWithoutEnd() {
        Dataset<Row> endless = Dataset.range(Long.MAX_VALUE).on(engine());

        assertThat(ids(endless.sample(0.1, 1).limit(5))).hasSize(5).isSorted();
        assertThat(ids(endless.shuffleWithin(50, 1).limit(50))).containsExactlyInAnyOrderElementsOf(Blocks.upTo(50));
    }

    @ParameterizedTest
    @EnumSource
    void eachEpochHasANewOrder(Setting setting) throws SQLException {
        Dataset<Row> shuffled = read(FIRST, setting).shuffle(9).filter(col("i").gt(0));
        List<String> epochs = IntStream.range(0, 3)
                .mapToObj(epoch -> "(" + numbered("from t") + "where i > 0 order by " + ranked(9, epoch) + ")")
                .toList();

        assertSameRowsInOrder(shuffled.repeat(3), String.join(" union all ", epochs));
        assertSameRowsInOrder(shuffled.repeat(1), epochs.get(0));
        assertSameRowsInOrder(shuffled.epoch(2), epochs.get(2));
        assertSameRowsInOrder(shuffled.epoch(1).repeat(2), epochs.get(1) + " union all " + epochs.get(2));
    }

    @Test
    void epochsReadAndWriteTheirInputOnceAndEndTheirOwnBatches() {
        ProbeSource source = ProbeSource.of(2, 25);
        MemorySink sink = new MemorySink();
        Dataset<Row> batches =
                read(source).write(sink).preserveData().shuffleWithin(25, 1).rebatch(20);

        List<Block> blocks = Waits.list(batches.repeat(2).blocks().filter(block -> block.rowCount() > 0));

        assertThat(blocks).map(Block::rowCount).containsExactly(20, 20, 10, 20, 20, 10);
        assertThat(Blocks.ids(blocks.subList(3, 6)))
                .isNotEqualTo(Blocks.ids(blocks.subList(0, 3)))
                .containsExactlyInAnyOrderElementsOf(Blocks.upTo(50));
        assertThat(source.rowsRead).hasValue(50);
        assertThat(sink.ids()).isEqualTo(Blocks.upTo(50));
    }

    @Test
    void epochsNeverChangeWhichRowsWerePicked() {
        Dataset<Row> shuffled = Dataset.range(40).on(engine()).shuffle(1);
        for (Dataset<Row> picked : List.of(
                shuffled.limit(9),
                shuffled.split(2).get(0),
                shuffled.trainTestSplit(Holdout.of(0.5, 1)).train())) {
            List<Long> once = ids(picked);
            assertThat(ids(picked.repeat(2)))
                    .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
            assertThat(ids(picked.epoch(1))).isEqualTo(once);
        }
    }

    @Test
    void eagerEpochsAreThoseOfALazyDatasetAndCachedOnesAreAlike() {
        Dataset<Row> rows = Dataset.range(20).on(engine());
        List<Long> once = ids(rows.shuffle(1));

        try (Snapshot<Row> eager = rows.eager();
                Snapshot<Row> shuffled = (Snapshot<Row>) eager.shuffle(1);
                Snapshot<Row> epochs = (Snapshot<Row>) shuffled.repeat(2)) {
            assertThat(ids(epochs)).isEqualTo(ids(rows.shuffle(1).repeat(2)));
        }
        try (Snapshot<Row> cached = rows.shuffle(1).cache()) {
            assertThat(ids(cached.epoch(1))).isEqualTo(once);
        }
    }

    @Test
    void repeatsNestAndStopUnderALimit() {
        Dataset<Row> three = Dataset.range(3).on(engine());

        assertThat(ids(three.repeat(Integer.MAX_VALUE).limit(7))).containsExactly(0L, 1L, 2L, 0L, 1L, 2L, 0L);
        assertThat(Waits.get(three.shuffle(1).repeat(2).shuffle(2).repeat(5).count()))
                .isEqualTo(30);
        assertThat(ids(three.limit(0).repeat(5000))).isEmpty();
    }

    @Test
    void aRunThatAFunctionStartsIsNotPartOfTheEpoch() {
        Dataset<Row> inner = Dataset.range(1000).on(engine()).shuffle(1).limit(1);
        Dataset<Long> firsts = Dataset.range(1)
                .on(engine())
                .shuffle(1)
                .mapAsync(Long.class, row -> inner.rows().single().map(first -> first.getLong("id")));

        assertThat(Waits.list(firsts.repeat(3).rows()))
                .hasSize(3)
                .containsOnly(ids(inner).get(0));
    }

    @Test
    void wrongArgumentsAreRefusedAtOnce() {
        Dataset<Row> rows = Dataset.range(1);
        assertThatThrownBy(() -> rows.sample(1.5, 1)).hasMessageContaining("fraction of 1.5");
        assertThatThrownBy(() -> rows.sample(Double.NaN, 1)).hasMessageContaining("fraction of NaN");
        assertThatThrownBy(() -> rows.shuffleWithin(0, 1)).hasMessageContaining("0 rows in a window");
        assertThatThrownBy(() -> rows.repeat(0)).hasMessageContaining("0 epochs");
        assertThatThrownBy(() -> rows.epoch(-1)).hasMessageContaining("-1 epochs");
    }
}
