package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expressions;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SplitTest extends KeyedFixture {
    private static final List<Holdout> HOLDOUTS = List.of(
            Holdout.of(0.25, 4),
            Holdout.of(0.25, 4).streaming(),
            Holdout.of(0.25, 4).stratifiedBy("b", "s"),
            Holdout.of(0.25, 4).byKey("d", "s"));

    private static List<Long> both(TrainTest<Row> split) {
        return Stream.concat(ids(split.train()).stream(), ids(split.test()).stream())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void rowsAreDealtInTurn(Setting setting) throws SQLException {
        List<Dataset<Row>> shares = read(FIRST, setting).split(7);
        for (int index = 0; index < 7; index++) {
            assertSameRowsInOrder(shares.get(index), "from t where id % 7 = " + index + " order by id");
        }
        assertThat(read(FIRST, setting).limit(2).split(3))
                .map(share -> Waits.get(share.count()))
                .containsExactly(1L, 1L, 0L);
    }

    @ParameterizedTest
    @EnumSource
    void trainAndTestAreDisjointCompleteAndTheSameOnAnyEngine(Setting setting) {
        Dataset<Row> table = read(FIRST, setting);
        for (Holdout holdout : HOLDOUTS) {
            TrainTest<Row> split = table.trainTestSplit(holdout);
            List<Long> test =
                    ids(unbound(FIRST, Setting.ROOMY).trainTestSplit(holdout).test());

            assertThat(both(split)).as("%s", holdout).isEqualTo(Blocks.upTo(400));
            assertThat(test).isSorted().hasSizeBetween(50, 150);
            assertThat(ids(split.test().select("id").filter(col("id").ge(100))))
                    .isEqualTo(test.stream().filter(id -> id >= 100).toList());
            assertThat(both(table.limit(0).trainTestSplit(holdout))).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROOMY", "SPILLING"})
    void eachStratumGivesItsShareAndEachKeyStaysWhole(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        for (List<String> keys : keySets()) {
            Holdout holdout = Holdout.of(0.3, 8);
            List<Long> stratified =
                    ids(table.trainTestSplit(holdout.stratifiedBy(keys)).test());
            List<Long> byKey = ids(table.trainTestSplit(holdout.byKey(keys)).test());
            String groups = "select 1 from t group by " + String.join(", ", keys) + " having ";

            assertThat(stratified).hasSize(120);
            assertSameRows(Dataset.range(0), groups + "abs(countif(id in " + stratified + ") - 0.3 * count(*)) >= 1");
            assertSameRows(Dataset.range(0), groups + "countif(id in " + byKey + ") not in (0, count(*))");
        }
    }

    @Test
    void aKeyKeepsItsSideInOtherData() {
        Holdout holdout = Holdout.of(0.5, 1).byKey("id");
        List<Long> few = ids(Dataset.range(50).trainTestSplit(holdout).test());

        assertThat(ids(Dataset.range(500)
                        .shuffle(1)
                        .trainTestSplit(holdout)
                        .test()
                        .filter(col("id").lt(50))))
                .containsExactlyInAnyOrderElementsOf(few);
    }

    @Test
    void seedsKeepTheirResultsFromVersionToVersion() {
        Dataset<Row> rows = Dataset.range(20)
                .withColumn("text", col("id").times(123_456_789).cast(DataType.STRING))
                .withColumn("late", col("id").ge(10));
        Holdout holdout = Holdout.of(0.3, 42);

        assertThat(Stream.of(holdout, holdout.streaming(), holdout.stratifiedBy("late"), holdout.byKey("id", "text")))
                .map(how -> ids(rows.trainTestSplit(how).test()).toString())
                .containsExactly(
                        "[2, 3, 10, 11, 17, 19]",
                        "[0, 2, 3, 5, 6, 8, 12, 14, 15, 17]",
                        "[3, 6, 7, 13, 15, 16]",
                        "[5, 10, 12, 14, 15, 19]");
    }

    @Test
    void theFractionsAtTheEndsTakeNothingOrAll() {
        Dataset<Row> table = read(FIRST, Setting.ROOMY);
        for (UnaryOperator<Holdout> how : List.<UnaryOperator<Holdout>>of(
                plain -> plain, Holdout::streaming, plain -> plain.byKey("s"), plain -> plain.stratifiedBy("s"))) {
            assertThat(ids(table.trainTestSplit(how.apply(Holdout.of(0, 1))).test()))
                    .isEmpty();
            assertThat(ids(table.trainTestSplit(how.apply(Holdout.of(1, 1))).train()))
                    .isEmpty();
        }
    }

    @Test
    void sidesOfRowsWithoutAnOrderAgreeEvenBetweenEngines() {
        Dataset<Row> rows = Dataset.range(3000);
        Engine roomy = engine(Setting.ROOMY.engine);
        Engine tight = engine(settings -> settings.memoryBudget(1).blockRows(100));
        for (Dataset<Row> unordered : List.of(
                rows.distinct(), rows.join(rows, "id").shuffle(1), rows.limit(0).union(rows.distinct("id")))) {
            TrainTest<Row> split = unordered.trainTestSplit(Holdout.of(0.5, 1));
            List<Dataset<Row>> halves = unordered.split(2);

            assertThat(both(new TrainTest<>(
                            split.train().on(roomy), split.test().on(tight))))
                    .isEqualTo(Blocks.upTo(3000));
            assertThat(both(new TrainTest<>(
                            halves.get(0).on(roomy), halves.get(1).on(tight))))
                    .isEqualTo(Blocks.upTo(3000));
        }
        assertThat(ids(rows.distinct().sort(SortKey.desc("id")).split(2).get(0).limit(2)))
                .containsExactly(2999L, 2997L);
    }

    @Test
    void bothSidesAreWrittenFromOneRead() {
        ProbeSource source = ProbeSource.of(4, 25);
        TrainTest<Row> split = read(source).trainTestSplit(Holdout.of(0.2, 1));
        MemorySink train = new MemorySink();
        MemorySink test = new MemorySink();

        Waits.get(Job.of(split.train().write(train), split.test().write(test)).execute());

        assertThat(test.ids()).hasSize(20).doesNotContainAnyElementsOf(train.ids());
        assertThat(train.ids()).hasSize(80);
        assertThat(source.rowsRead).hasValue(100);
    }

    @Test
    void aWrongColumnNamesItsLine() {
        assertThat(failureOf(Dataset.range(1)
                        .trainTestSplit(Holdout.of(0.5, 1).stratifiedBy("label"))
                        .test()
                        .rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("label")
                .hasMessageContaining("trainTestSplit at SplitTest.java");
    }

    @Test
    void aJoinIsSortedEvenWhereAnotherKeyedStepLiesBetweenItAndTheSplit() {
        Dataset<Row> items = Dataset.range(40).withColumn("user", col("id").mod(7));
        Dataset<Row> firstOfEachUser = Dataset.range(40).join(items, "id").distinct("user");

        assertThat(Waits.get(firstOfEachUser.split(2).get(0).explain()).split("sort\\(", -1))
                .hasSize(3);
    }

    @Test
    void aJoinHidesNoEarlierStepWhoseRowsDependOnOrder() {
        Dataset<Row> items = Dataset.range(40).withColumn("user", col("id").mod(7));
        Dataset<Row> joinedAgain =
                Dataset.range(40).join(items, "id").distinct("user").join(Dataset.range(40), "id");

        assertThat(Waits.get(joinedAgain.split(2).get(0).explain()).split("sort\\(", -1))
                .hasSize(4);
    }

    @Test
    void windowsAreSortedBeforeASplit() {
        Dataset<Row> windows = Dataset.range(40)
                .withColumn("time", Expressions.lit(Instant.EPOCH))
                .groupBy(Tumbling.of("time", Duration.ofHours(1)), "id")
                .aggregate(Expressions.count());

        assertThat(Waits.get(windows.split(2).get(0).explain())).contains("sort(");
    }
}
