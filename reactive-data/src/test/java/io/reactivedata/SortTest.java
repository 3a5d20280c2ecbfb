package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.when;
import static io.reactivedata.expr.SortKey.asc;
import static io.reactivedata.expr.SortKey.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest extends KeyedFixture {
    record Tagged(int position, List<Integer> tags) {}

    @ParameterizedTest
    @EnumSource
    void sortsAreStableAndAgreeWithDuckDb(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        Random random = new Random(setting.name().hashCode());
        for (List<String> columns : keySets()) {
            List<SortKey> keys = columns.stream()
                    .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                    .toList();
            String sql =
                    keys.stream().map(SortKey::toString).collect(Collectors.joining(", ", "from t order by ", ", id"));
            int limit = random.nextInt(60);

            assertSameRowsInOrder(table.sortBy(keys), sql);
            assertSameRowsInOrder(table.sortBy(keys).limit(limit), sql + " limit " + limit);
        }
    }

    @ParameterizedTest
    @EnumSource
    void otherStepsKeepTheirMeaningAroundASort(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        assertSameRowsInOrder(
                table.sort("s").filter(col("i").gt(0)).select("id").limit(30).limit(9),
                "select id from t where i > 0 order by s, id limit 9");
        assertSameRowsInOrder(
                table.sort("s").limit(30).filter(col("i").gt(0)).sort(desc("i")),
                "from (from t order by s, id limit 30) where i > 0 order by i desc, s, id");
        assertSameRowsInOrder(table.filter(col("id").lt(0)).sort("s"), "from t where false");
    }

    @Test
    void textOrdersByItsBytesWhateverItHolds() {
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> "a long common start".repeat(random.nextInt(3))
                        + random.ints(random.nextInt(12), 0, 3)
                                .mapToObj(Character::toString)
                                .collect(Collectors.joining()))
                .limit(3000)
                .toList();
        Dataset<String> dataset = Dataset.of(String.class, texts).on(engine(Setting.SPILLING.engine));
        String column = Waits.get(dataset.schema()).names().get(0);

        assertThat(Waits.list(dataset.sort(column).rows()))
                .isEqualTo(texts.stream().sorted().toList());
        assertThat(Waits.list(dataset.sort(desc(column)).rows()))
                .isEqualTo(texts.stream().sorted(Comparator.reverseOrder()).toList());
    }

    @Test
    void listsOrderElementByElement() {
        List<Tagged> ordered = List.of(
                new Tagged(0, List.of()),
                new Tagged(1, List.of(-1, 5)),
                new Tagged(2, List.of(1)),
                new Tagged(3, List.of(1, 0)),
                new Tagged(4, Arrays.asList(1, null)),
                new Tagged(5, null));
        List<Tagged> shuffled = new ArrayList<>(ordered);
        Collections.shuffle(shuffled, new Random(1));

        assertThat(Waits.list(Dataset.of(Tagged.class, shuffled).sort("tags").rows()))
                .isEqualTo(ordered);
    }

    @Test
    void halfTheRowsUnderOneKeySpillAndStayInOrder() {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 16).blockRows(500));
        Dataset<Row> skewed = Dataset.range(80_000)
                .withColumn(
                        "key",
                        when(col("id").lt(40_000), -60_000L).otherwise(col("id").times(-1)))
                .on(engine);
        Comparator<Long> byKey = Comparator.comparing(id -> id < 40_000 ? -60_000 : -id);

        assertThat(ids(skewed.sort("key")))
                .isEqualTo(Blocks.upTo(80_000).stream().sorted(byKey).toList());
    }

    @Test
    void scatteredRowsGoToDiskOnce() {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 20).blockRows(500));
        Dataset<Row> rows =
                Dataset.range(200_000).withColumn("id", col("id").times(7919).mod(200_000));

        assertThat(ids(rows.on(engine).sort("id"))).isEqualTo(Blocks.upTo(200_000));
        assertThat(engine.runs().get(0).spilledBytes()).isBetween(1L, 200_000L * Long.BYTES);
    }

    @Test
    void rowsUnlikeTheFirstAreSortedAllTheSame() {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 16).blockRows(500));
        Dataset<Row> rising = Dataset.range(80_000).on(engine);

        assertThat(ids(rising.sort("id"))).isEqualTo(Blocks.upTo(80_000));
        assertThat(ids(rising.sort(desc("id"))))
                .isEqualTo(Blocks.upTo(80_000).stream()
                        .sorted(Comparator.reverseOrder())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1_000, 79_000})
    void aFailureBeforeOrAfterTheRangesAreCutEndsTheSort(long bad) {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 16).blockRows(500));
        Dataset<Row> failing = Dataset.range(80_000).require(col("id").ne(bad)).on(engine);

        assertThatThrownBy(() -> ids(failing.sort("id"))).hasMessageContaining("require");
        assertThat(engine.usedSpill()).isZero();
        assertThat(engine.usedMemory()).isZero();
    }

    @Test
    void rowsLargerThanTheBudgetAreSorted() {
        Dataset<String> large = Dataset.of(
                        String.class,
                        Stream.of("b", "c", "a", "b")
                                .map(text -> text.repeat(50_000))
                                .toList())
                .on(engine(Setting.SPILLING.engine));

        assertThat(Waits.list(
                        large.sort(Waits.get(large.schema()).names()).rows().map(text -> text.charAt(0))))
                .containsExactly('a', 'b', 'b', 'c');
    }

    @Test
    void aLimitKeepsOnlyTheTopRows() {
        Engine withoutDisk = engine(settings -> settings.memoryBudget(1 << 21).spillLimit(1));
        Dataset<Row> sorted = Dataset.range(1_000_000).on(withoutDisk).sort(desc("id"));

        assertThat(ids(sorted.limit(3))).containsExactly(999_999L, 999_998L, 999_997L);
        assertThat(failureOf(sorted.rows())).hasMessageContaining("spillLimit");
    }

    @Test
    void aLimitOfManyBlocksKeepsLittleWhateverTheOrderOfTheInput() {
        Dataset<Row> rows = Dataset.range(400_000)
                .withColumn("odd", col("id").mod(2))
                .on(engine(settings ->
                        settings.memoryBudget(1 << 21).blockRows(500).spillLimit(1)));

        assertThat(ids(rows.sort(desc("id")).limit(2000)))
                .isEqualTo(Blocks.upTo(2000).stream().map(i -> 399_999 - i).toList());
        assertThat(ids(rows.sort("odd").limit(2000)))
                .isEqualTo(Blocks.upTo(2000).stream().map(i -> 2 * i).toList());
    }

    @Test
    void aConstantCountsAsOftenAsItWillBeCopied() {
        Dataset<Row> wide = Dataset.range(5000)
                .withColumn("text", lit("x".repeat(2000)))
                .on(engine(settings -> settings.memoryBudget(1 << 22).blockRows(2000)));

        List<Block> blocks = Waits.list(wide.sort(desc("id")).blocks());

        assertThat(Blocks.ids(blocks)).hasSize(5000).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(blocks).allMatch(block -> block.bytes() < 1 << 19);
    }

    @Test
    void theLastWordOnNullsCounts() {
        Dataset<Row> rows = Dataset.range(3).withColumn("key", when(col("id").ne(1), col("id")));

        assertThat(ids(rows.sort(desc("key").nullsFirst()))).containsExactly(1L, 2L, 0L);
        assertThat(ids(rows.sort(desc("key").nullsFirst().nullsLast()))).containsExactly(2L, 0L, 1L);
        assertThat(ids(rows.sort(asc("key").nullsFirst().nullsLast()))).containsExactly(0L, 2L, 1L);
    }

    @Test
    void explainShowsWhatIsPushedDownAndExchanged() {
        Dataset<Row> top = read(ProbeSource.of(8, 10))
                .sort(asc("id").nullsFirst())
                .filter(col("id").gt(3))
                .select("id")
                .limit(5);

        assertThat(Waits.get(top.explain())).isEqualTo("""
                stage 1: read(probe) -> filter(id > 3)
                  tasks: 8
                  columns: [id] of 2
                  pushed filters: [id > 3]
                stage 2: sort(id nulls first), top 5
                  exchange: range(id nulls first)
                stage 3: limit(5)""");
        assertThat(failureOf(top.sort("di").rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("sort at SortTest.java");
    }

    @Test
    void nullsLastUndoesNullsFirstInEitherDirection() {
        Schema schema = Schema.of("n", DataType.INT);
        Dataset<Row> rows =
                Dataset.of(schema, List.of(Row.of(schema, 1), Row.of(schema, (Object) null), Row.of(schema, 2)));

        assertThat(rows.sort(SortKey.asc("n").nullsFirst().nullsLast()).rows().toIterable())
                .extracting(row -> row.get("n"))
                .containsExactly(1, 2, null);
        assertThat(rows.sort(SortKey.desc("n").nullsFirst().nullsLast()).rows().toIterable())
                .extracting(row -> row.get("n"))
                .containsExactly(2, 1, null);
    }
}
