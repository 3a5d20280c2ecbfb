package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.error.SchemaException;
import io.reactivedata.function.BatchSize;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RepartitionTest extends KeyedFixture {
    private static List<Integer> sizes(Dataset<?> dataset) {
        return Waits.list(dataset.blocks().map(Block::rowCount));
    }

    @ParameterizedTest
    @EnumSource
    void rowsAreCutAnewInTheirOrder(Setting setting) throws SQLException {
        Dataset<Row> fifty = read(FIRST, setting).filter(col("id").lt(50));

        assertThat(sizes(fifty.repartition(4))).containsExactly(13, 13, 12, 12);
        assertThat(sizes(fifty.repartition(1))).containsExactly(50);
        assertThat(sizes(fifty.repartition(Integer.MAX_VALUE))).hasSize(50);
        assertThat(sizes(fifty.limit(0).repartition(3))).isEmpty();
        assertThat(sizes(fifty.rebatch(20))).containsExactly(20, 20, 10);
        assertThat(sizes(fifty.rebatch(BatchSize.of(20).dropLast()))).containsExactly(20, 20);
        assertThat(sizes(fifty.rebatch(BatchSize.of(25).dropLast()))).containsExactly(25, 25);
        assertThat(sizes(fifty.rebatch(BatchSize.of(51).dropLast()))).isEmpty();
        assertSameRowsInOrder(read(FIRST, setting).repartition(7).rebatch(33), "from t order by id");
        assertSameRowsInOrder(
                fifty.rebatch(BatchSize.of(20).dropLast()).filter(col("id").gt(9)),
                "from t where id between 10 and 39 order by id");
    }

    @ParameterizedTest
    @EnumSource
    void eachKeyIsInOneBlock(Setting setting) throws SQLException {
        for (List<String> keys : keySets()) {
            Dataset<Row> dealt = read(FIRST, setting).repartition(5, keys);
            List<Block> blocks = Waits.list(dealt.blocks());
            long keysOfEachBlock = blocks.stream()
                    .mapToLong(block -> Waits.get(
                            unbound(block, Setting.ROOMY).distinct(keys).count()))
                    .sum();

            assertThat(blocks).hasSizeBetween(1, 5);
            assertThat(keysOfEachBlock)
                    .isEqualTo(Waits.get(
                            unbound(FIRST, Setting.ROOMY).distinct(keys).count()));
            assertThat(Blocks.ids(blocks))
                    .isEqualTo(ids(unbound(FIRST, Setting.ROOMY).repartition(5, keys)));
        }
        assertSameRows(read(FIRST, setting).repartition(5, "s"), "from t");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROOMY", "SPILLING"})
    void anyNumberOfBlocksCanBeAskedFor(Setting setting) {
        Dataset<Row> rows = Dataset.range(6000).on(engine(setting.engine));

        assertThat(sizes(rows.repartition(1, "id"))).containsExactly(6000);
        assertThat(sizes(rows.repartition(3, "id"))).hasSize(3).allMatch(size -> Math.abs(size - 2000) < 150);
        assertThat(sizes(rows.repartition(200, "id"))).hasSize(200);
        assertThat(ids(rows.limit(50).repartition(Integer.MAX_VALUE, "id")))
                .containsExactlyInAnyOrderElementsOf(Blocks.upTo(50));
    }

    @Test
    void aBlockThatWouldBeTooLargeIsCutButNeverWithinAKey() {
        Dataset<Row> wide = Dataset.range(48)
                .withColumn("key", col("id").gt(39))
                .withColumn("filler", lit(new byte[1 << 20]))
                .on(engine());

        assertThat(sizes(wide.repartition(1))).containsExactly(24, 24);
        assertThat(sizes(wide.repartition(1, "key"))).containsExactlyInAnyOrder(40, 8);
    }

    @Test
    void aWrongKeyFailsBeforeAnyTask() {
        ProbeSource source = ProbeSource.of(1, 5);

        assertThat(failureOf(read(source).repartition(2, "idd").rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("idd")
                .hasMessageContaining("repartition at RepartitionTest.java");
        assertThat(source.started).hasValue(0);
    }

    @Test
    void windowsAreDatasetsOfConsecutiveBlocks() {
        record Item(long id) {}
        List<Dataset<Item>> windows =
                Waits.list(read(ProbeSource.of(1, 50)).as(Item.class).windows(2));

        assertThat(windows).map(RepartitionTest::sizes).containsExactly(List.of(10, 10), List.of(10, 10), List.of(10));
        assertThat(Waits.list(windows.get(1).filter(col("id").gt(37)).rows()))
                .containsExactly(new Item(38), new Item(39));
        assertThat(Waits.get(windows.get(2).count())).isEqualTo(10);
        assertThat(Waits.list(Dataset.range(0).windows(2))).isEmpty();
    }

    @Test
    void windowsAreReadAsTheyAreWanted() {
        Dataset<Row> endless = Dataset.range(Long.MAX_VALUE).on(engine());

        assertThat(Waits.list(endless.windows(3).concatMap(Dataset::count).take(2)))
                .containsExactly(30L, 30L);
    }
}
