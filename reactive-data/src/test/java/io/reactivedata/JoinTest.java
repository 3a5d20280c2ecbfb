package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.sum;
import static io.reactivedata.expr.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;

class JoinTest extends KeyedFixture {
    private static final Map<String, UnaryOperator<Join>> KINDS = Map.of(
            "inner",
            join -> join,
            "left",
            Join::left,
            "right",
            Join::right,
            "full",
            Join::full,
            "semi",
            Join::semi,
            "anti",
            Join::anti);

    private static boolean emitsPairs(String kind) {
        return !kind.equals("semi") && !kind.equals("anti");
    }

    @ParameterizedTest
    @EnumSource
    void everyKindAgreesWithDuckDb(Setting setting) throws SQLException {
        Dataset<Row> large = read(FIRST, setting);
        Dataset<Row> small = unbound(SECOND, setting);
        Random random = new Random(setting.name().hashCode());
        for (List<String> keys : keySets()) {
            for (String kind : KINDS.keySet().stream()
                    .sorted()
                    .filter(any -> random.nextBoolean())
                    .toList()) {
                boolean swapped = random.nextBoolean();
                Dataset<Row> joined = (swapped ? small : large)
                        .join(swapped ? large : small, KINDS.get(kind).apply(Join.on(keys)));
                String from = " from " + (swapped ? "u a " : "t a ") + kind + (swapped ? " join t b" : " join u b")
                        + " using (" + String.join(", ", keys) + ")";

                assertSameRows(
                        emitsPairs(kind)
                                ? joined.select(keys.get(0), "id", "id_right")
                                : joined.select(keys.get(0), "id"),
                        "select " + keys.get(0) + ", a.id" + (emitsPairs(kind) ? ", b.id" : "") + from);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void filtersKeepTheirMeaningAndKeysWiden(Setting setting) throws SQLException {
        Dataset<Row> left = read(FIRST, setting).select("i", "s", "id");
        Dataset<Row> right = unbound(SECOND, setting).select("m", "s", "b");
        for (String kind : List.of("inner", "left", "right", "full")) {
            Dataset<Row> joined =
                    left.join(right, KINDS.get(kind).apply(Join.on("i").equalTo("m")));
            String sql = "select t.i, t.s, t.id, u.m, u.s as other, u.b from t " + kind + " join u on t.i = u.m";

            assertSameRows(joined, sql);
            assertSameRows(
                    joined.filter(col("s").isNull().and(col("s_right").isNull())),
                    sql + " where t.s is null and u.s is null");
            assertSameRows(
                    joined.filter(col("b").or(col("id").gt(99))).aggregate(count()),
                    "select count(*) from (" + sql + ") where b or id > 99");
        }
    }

    @ParameterizedTest
    @EnumSource
    void emptySidesKeepWhatTheKindKeeps(Setting setting) throws SQLException {
        Dataset<Row> some = read(FIRST, setting).select("s");
        Dataset<Row> none = unbound(SECOND, setting).select("s").limit(0);
        for (String kind : KINDS.keySet()) {
            Join how = KINDS.get(kind).apply(Join.on("s"));
            assertSameRows(some.join(none, how), "select s from t " + kind + " join (from u limit 0) using (s)");
            assertSameRows(none.join(some, how), "select s from (from u limit 0) " + kind + " join t using (s)");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aKeyThatIsFrequentOnBothSidesIsJoinedInPieces(Setting setting) throws SQLException {
        Expr key = when(col("id").lt(300), 1000L).otherwise(col("l"));
        Dataset<Row> skewed = read(FIRST, setting).select(key.as("k"), col("id"));
        String table = "(select case when id < 300 then 1000 else l end as k, id from t)";
        for (String kind : KINDS.keySet()) {
            assertSameRows(
                    skewed.join(skewed, KINDS.get(kind).apply(Join.on("k"))).aggregate(count(), sum("id")),
                    "select count(*), sum(a.id) from " + table + " a " + kind + " join " + table + " b using (k)");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 18, 1 << 26})
    void anInputThatMeetsItselfIsReadOnce(long budget) {
        ProbeSource source = ProbeSource.of(10, 2000);
        Dataset<Row> rows = Dataset.read(source)
                .on(engine(settings -> settings.memoryBudget(budget).blockRows(500)));
        Dataset<Row> next = rows.select(col("id").plus(1).as("id"), col("id").as("before"));
        List<Row> joined = Waits.list(rows.join(next, "id")
                .join(rows, Join.on("before").equalTo("id").semi())
                .rows());

        assertThat(joined)
                .hasSize(19_999)
                .doesNotHaveDuplicates()
                .allMatch(row -> row.getLong("id") == row.getLong("before") + 1);
        assertThat(source.started).hasValue(10);
    }

    @ParameterizedTest
    @EnumSource
    void zipPairsRowsByPosition(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        Dataset<Row> zipped = table.select("id", "s").zip(table.sort("w").select("s", "i"));
        String sql = "select t.id, t.s, r.s as other, r.i from t positional join (from t order by w, id) r";

        assertSameRowsInOrder(zipped, sql);
        assertSameRowsInOrder(zipped.filter(col("i").gt(0)).select("id"), "select id from (" + sql + ") where i > 0");
        assertThat(Waits.get(zipped.count())).isEqualTo(400);
        assertThat(Waits.get(table.limit(0).zip(Dataset.range(0)).count())).isZero();
        assertThat(failureOf(table.zip(table.limit(399)).rows()))
                .hasMessageContainingAll("399 rows", "left has more", "zip at JoinTest.java");
        assertThat(failureOf(table.limit(399).zip(table).rows())).hasMessageContainingAll("400 rows", "left has fewer");
    }

    @Test
    void randomJoinsOfSharedBranchesAllFinish() {
        Dataset<Row> source = Dataset.range(400).on(engine(settings -> settings.blockRows(5)));
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            List<Dataset<Row>> plans = new ArrayList<>(List.of(source));
            List<Long> sizes = new ArrayList<>(List.of(400L));
            for (int step = 0; step < 7; step++) {
                int one = random.nextInt(plans.size());
                int other = random.nextInt(plans.size());
                int kind = random.nextInt(5);
                plans.add(
                        switch (kind) {
                            case 0 -> plans.get(one).sort("id").limit(7);
                            case 1 ->
                                plans.get(one)
                                        .write(new MemorySink().chunkRows(50))
                                        .preserveData();
                            case 2 -> plans.get(one).union(plans.get(other)).distinct();
                            default -> plans.get(one).join(plans.get(other), "id");
                        });
                long fewer = Math.min(sizes.get(one), sizes.get(other));
                sizes.add(List.of(7L, sizes.get(one), Math.max(sizes.get(one), sizes.get(other)), fewer, fewer)
                        .get(kind));
            }
            Job job = Job.of(
                    plans.get(7).write(new MemorySink()),
                    plans.get(6).limit(3).union(plans.get(5)).write(new MemorySink()));

            assertThat(Waits.get(job.execute()))
                    .as("seed %d", seed)
                    .extracting(WriteSummary::rows)
                    .containsExactly(sizes.get(7), 3 + sizes.get(5));
        }
    }

    @Test
    void nothingIsKeptForALeftSideThatNeverStarts() {
        Dataset<Row> shared = Dataset.range(20_000)
                .on(engine(
                        settings -> settings.blockRows(100).memoryBudget(20_000).spillLimit(0)));
        Job job = Job.of(
                shared.limit(20_000).write(new MemorySink().chunkRows(500)),
                shared.join(Dataset.range(3), "id").limit(0).write(new MemorySink()));

        assertThat(Waits.get(job.execute())).extracting(WriteSummary::rows).containsExactly(20_000L, 0L);
    }

    @Test
    void noFilterMovesAheadOfOneThatReportsBadRows() {
        MemorySink rejects = new MemorySink();
        Dataset<Row> kept = Dataset.range(5)
                .on(engine())
                .join(Dataset.range(5), "id")
                .filter(lit(7).mod(col("id")).ge(0))
                .filter(col("id").gt(2))
                .onBadRows(Rejects.to(rejects));

        assertThat(ids(kept)).containsExactlyInAnyOrder(3L, 4L);
        assertThat(rejects.committed).hasSize(1);
    }

    /** A table keeps the order of the side that streams past it, and an exchange does not. */
    @Test
    void aSmallLeftSideIsTheTableEvenWithoutAnyRoom() {
        Engine engine = engine(settings -> settings.memoryBudget(1));

        assertThat(ids(Dataset.range(50).on(engine).join(Dataset.range(50_000), "id")))
                .isEqualTo(Blocks.upTo(50));
    }

    @Test
    void theLeftSideStreamsPastASmallRightSide() {
        Dataset<Long> endless = Dataset.from(Long.class, Flux.<Long>generate(sink -> sink.next(2L)))
                .on(engine());
        String column = Waits.get(endless.schema()).names().get(0);

        assertThat(ids(endless.join(Dataset.range(5), Join.on(column).equalTo("id"))
                        .limit(3)))
                .containsExactly(2L, 2L, 2L);
    }

    @Test
    void theWritesOfBothSidesFinishAndReachTheSubscriber() {
        MemorySink left = new MemorySink();
        MemorySink right = new MemorySink();
        List<Block> blocks = Waits.list(read(ProbeSource.of(4, 25))
                .write(left)
                .preserveData()
                .join(Dataset.range(30).write(right).preserveData(), "id")
                .sort("id")
                .limit(1)
                .blocks());

        assertThat(Blocks.ids(blocks)).containsExactly(0L);
        assertThat(left.ids()).isEqualTo(Blocks.upTo(100));
        assertThat(right.ids()).isEqualTo(Blocks.upTo(30));
        assertThat(blocks.stream()
                        .flatMap(block -> block.metadata().writeResults().stream())
                        .mapToLong(WriteResult::rows)
                        .sum())
                .isEqualTo(130);
    }

    @Test
    void aLargeRowWithManyMatchesDoesNotMakeALargeBlock() {
        List<String> texts = new ArrayList<>(Collections.nCopies(5000, ""));
        texts.set(0, "x".repeat(100_000));
        Dataset<Row> oneLarge = Dataset.range(5000).zip(Dataset.of(String.class, texts));
        Dataset<Row> zeros = Dataset.range(300).select(lit(0L).as("id"));

        for (Dataset<Row> joined : List.of(zeros.join(oneLarge, "id"), oneLarge.join(zeros, "id"))) {
            List<Long> sizes = Waits.list(joined.blocks().map(Block::bytes));
            assertThat(sizes).allMatch(bytes -> bytes < 5 << 20);
            assertThat(sizes.stream().mapToLong(bytes -> bytes).sum() / 100_000).isEqualTo(300);
        }
    }

    @Test
    void clashingNamesGetASuffix() {
        Dataset<Row> rows = read(ProbeSource.of(1, 1));
        Function<Dataset<Row>, List<String>> names =
                dataset -> Waits.get(dataset.schema()).names();

        assertThat(names.apply(rows.join(rows, "id"))).containsExactly("id", "text", "text_right");
        assertThat(names.apply(rows.join(
                        rows.rename("id", "key"), Join.on("id").equalTo("key").suffix("2"))))
                .containsExactly("id", "text", "key", "text2");
        assertThat(names.apply(rows.join(rows, Join.on("id").anti()))).containsExactly("id", "text");
        assertThat(failureOf(rows.join(rows, "id").join(rows, "id").rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("'text_right' is taken", "suffix", "join at JoinTest.java");
    }

    @Test
    void wrongKeysAreClearErrors() {
        Dataset<Row> rows = read(ProbeSource.of(1, 1));
        Dataset<Row> huge = rows.select(lit(Long.MAX_VALUE - 1).as("id"));

        assertThat(failureOf(rows.join(rows, Join.on("id").equalTo("text")).rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("long", "string", "cast");
        assertThat(failureOf(rows.join(rows, "di").rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("'di'");
        assertThat(failureOf(huge.join(rows.select(lit(0.5).as("id")), "id").rows()))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("join at JoinTest.java");
        assertThatThrownBy(() -> Join.on("a", "b").equalTo("c")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void explainShowsWhatIsPushedToEachSide() {
        Dataset<Row> joined = read(ProbeSource.of(8, 10))
                .join(Dataset.read(ProbeSource.of(4, 10)), "id")
                .filter(col("id").gt(3).and(col("text_right").isNull()))
                .select("id");

        assertThat(Waits.get(joined.explain())).isEqualTo("""
                #1
                  stage 1: read(probe) -> filter(id > 3)
                    tasks: 8
                    columns: [id] of 2
                    pushed filters: [id > 3]
                #2
                  stage 1: read(probe) -> filter(text is null)
                    tasks: 4
                    columns: [id, text] of 2
                    pushed filters: [text is null]
                #3
                  inner join(#1, #2) on id
                    exchange: broadcast if a side fits in memory, else hash""");
    }
}
