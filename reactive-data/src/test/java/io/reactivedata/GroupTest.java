package io.reactivedata;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.collect;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.countDistinct;
import static io.reactivedata.expr.Expressions.first;
import static io.reactivedata.expr.Expressions.last;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.min;
import static io.reactivedata.expr.Expressions.quantile;
import static io.reactivedata.expr.Expressions.stddev;
import static io.reactivedata.expr.Expressions.sum;
import static io.reactivedata.expr.Expressions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.DataException;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.BlocksSource;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.RandomBlocks;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;

class GroupTest extends KeyedFixture {
    record Entry(String key, long amount) {}

    record Ids(List<Long> ids) {}

    @ParameterizedTest
    @EnumSource
    void aggregatesAgreeWithDuckDb(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        List<Expr> aggregates = List.of(
                count(),
                count("s"),
                sum("i"),
                sum("l"),
                sum("f"),
                sum("m"),
                sum("w"),
                avg("l"),
                avg("f"),
                min("s"),
                max("d"),
                min("w"),
                max("ts"),
                max("b"),
                sum(col("i").times(2)).plus(count()));
        String sql = "count(*), count(s), sum(i), sum(l), sum(f), sum(m), sum(w), avg(l), avg(f), min(s), max(d), "
                + "min(w), max(ts), max(b), sum(i * 2) + count(*)";
        for (List<String> keys : keySets()) {
            assertSameRows(
                    table.groupBy(keys).aggregate(aggregates),
                    "select " + String.join(", ", keys) + ", " + sql + " from t group by all");
        }
    }

    @ParameterizedTest
    @EnumSource
    void orderedAndExactAggregatesAgreeWithDuckDb(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        List<Expr> aggregates = List.of(
                stddev("i"),
                stddev("m"),
                first("s"),
                last("w"),
                countDistinct("d"),
                countDistinct("s"),
                quantile("l", 0.25),
                quantile("w", 0.5),
                quantile("i", 1),
                collect("ts").length());
        String sql = "stddev(i), stddev(m), first(s order by id) filter (s is not null), "
                + "last(w order by id) filter (w is not null), count(distinct d), count(distinct s), "
                + "quantile_cont(l::double, 0.25), quantile_cont(w::double, 0.5), quantile_cont(i, 1), count(ts) from t";

        assertSameRows(table.aggregate(aggregates), "select " + sql);
        assertSameRows(table.limit(0).aggregate(aggregates), "select " + sql + " where false");
        for (String key : List.of("b", "f", "id")) {
            assertSameRows(table.groupBy(key).aggregate(aggregates), "select " + key + ", " + sql + " group by " + key);
        }
    }

    @ParameterizedTest
    @EnumSource
    void groupsKeepTheOrderOfTheirRows(Setting setting) {
        Dataset<Row> rows = Dataset.range(3000)
                .withColumn(
                        "key", when(col("id").lt(1500), -1L).otherwise(col("id").mod(300)))
                .on(engine(setting.engine));
        Collection<List<Long>> expected = Blocks.upTo(3000).stream()
                .collect(Collectors.groupingBy(id -> id < 1500 ? -1 : id % 300))
                .values();
        Dataset<Ids> collected =
                rows.groupBy("key").aggregate(collect("id").as("ids")).as(Ids.class);
        Dataset<Ids> mapped = rows.groupBy("key")
                .mapGroups(
                        Ids.class,
                        group -> List.of(new Ids(
                                group.stream().map(row -> row.getLong("id")).toList())));

        assertThat(Waits.list(collected.rows().map(Ids::ids))).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(Waits.list(mapped.rows().map(Ids::ids))).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(Waits.list(
                        rows.aggregate(collect("id").as("ids")).as(Ids.class).rows()))
                .containsExactly(new Ids(Blocks.upTo(3000)));
    }

    @ParameterizedTest
    @EnumSource
    void aMergerMeetsRowsInTheirOrderAndMayChangeTheKey(Setting setting) {
        Dataset<Row> rows = Dataset.range(3000)
                .select(
                        col("id").mod(700).cast(DataType.STRING).as("key"),
                        col("id").as("amount"))
                .on(engine(setting.engine));
        Dataset<Entry> merged =
                rows.as(Entry.class).groupBy("key").reduce((a, b) -> new Entry(a.key() + b.key(), b.amount()));
        List<Entry> expected = LongStream.range(2300, 3000)
                .mapToObj(id -> new Entry(Long.toString(id % 700).repeat((int) id / 700 + 1), id))
                .toList();

        assertThat(Waits.list(merged.rows())).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(Waits.list(rows.groupBy("key").reduce((a, b) -> a).rows().map(row -> row.getLong("amount"))))
                .containsExactlyInAnyOrderElementsOf(Blocks.upTo(700));
        assertThat(failureOf(rows.groupBy("key").reduce((a, b) -> null).rows()))
                .isInstanceOf(FunctionException.class)
                .hasMessageContainingAll("returned null", "reduce at GroupTest.java");
    }

    @Test
    void aGroupFunctionMayReturnNothingOrFail() {
        GroupedDataset<Entry> groups = Dataset.of(
                        Entry.class, List.of(new Entry("a", 1), new Entry("b", 2), new Entry("a", 3)))
                .on(engine())
                .groupBy("key");
        IOException cause = new IOException("broken");

        assertThat(Waits.list(groups.mapGroups(Entry.class, group -> group.subList(1, group.size()))
                        .rows()))
                .containsExactly(new Entry("a", 3));
        assertThat(failureOf(groups.mapGroups(Entry.class, group -> {
                            throw cause;
                        })
                        .rows()))
                .isInstanceOf(FunctionException.class)
                .hasCause(cause)
                .hasMessageContaining("mapGroups at GroupTest.java");
    }

    @Test
    void aDeviationKeepsItsDigitsFarFromZero() {
        Dataset<Row> far = Dataset.range(3)
                .select(
                        col("id").plus(1e12).as("x"),
                        col("id").plus(Long.MAX_VALUE - 2).as("huge"));

        assertThat(Waits.list(
                        far.aggregate(stddev("x").as("s"), quantile("huge", 0).as("q"))
                                .rows()))
                .singleElement()
                .isEqualTo(Row.of(Schema.of("s", DataType.DOUBLE).and("q", DataType.DOUBLE), 1.0, 0x1p63));
        assertThatThrownBy(() -> quantile("x", 1.5)).hasMessageContaining("from 0.0 to 1.0");
        assertThat(failureOf(
                        read(ProbeSource.of(1, 1)).aggregate(stddev("text")).rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("numbers");
    }

    @ParameterizedTest
    @EnumSource
    void distinctAgreesWithDuckDb(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        for (List<String> keys : keySets()) {
            String names = String.join(", ", keys);
            assertSameRows(table.select(keys).distinct(), "select distinct " + names + " from t");
            assertSameRows(table.distinct(keys), "from t where id in (select min(id) from t group by " + names + ")");
        }
    }

    @ParameterizedTest
    @EnumSource
    void filtersAndProjectionsKeepTheirMeaning(Setting setting) throws SQLException {
        Dataset<Row> table = read(FIRST, setting);
        Dataset<Row> groups = table.groupBy("i").aggregate(count().as("n"), sum("l").as("total"));
        assertSameRows(
                groups.filter(col("i").gt(0)).filter(col("n").gt(22)).select("total"),
                "select sum(l) from t where i > 0 group by i having count(*) > 22");
        assertSameRows(groups.aggregate(count()), "select count(*) from (select i from t group by i)");
        assertSameRows(
                table.distinct("s").filter(col("i").gt(0)).select("id"),
                "select id from t where i > 0 and id in (select min(id) from t group by s)");
        assertSameRows(table.limit(0).groupBy("s").aggregate(count()), "select s, 0 from t where false");
        assertSameRows(table.filter(col("id").lt(0)).distinct(), "from t where false");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void nestedKeysAreEqualAsTheirJavaValuesAre(long seed) {
        RandomBlocks random = new RandomBlocks(seed);
        Schema schema = random.schema(2);
        Block some = random.block(schema, 200);
        List<Block> blocks = List.of(some, random.block(schema, 100), some.slice(50, 100));
        Dataset<Row> rows = Dataset.read(new BlocksSource(schema, blocks)).on(engine(Setting.SPILLING.engine));

        assertThat(Waits.list(rows.distinct().rows().map(Row::toString)))
                .containsExactlyInAnyOrderElementsOf(Blocks.rows(blocks).stream()
                        .map(Row::toString)
                        .distinct()
                        .toList());
    }

    @Test
    void manyGroupsSpillAndArePartitionedAgain() {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 18).blockRows(1000));
        AtomicLong spilled = new AtomicLong();
        List<Row> groups = Waits.list(Dataset.range(60_000)
                .union(Dataset.range(60_000))
                .on(engine)
                .groupBy("id")
                .aggregate(sum("id").as("twice"))
                .rows()
                .doOnNext(row -> spilled.accumulateAndGet(engine.usedSpill(), Math::max)));

        assertThat(groups).allMatch(row -> row.getLong("twice") == 2 * row.getLong("id"));
        assertThat(groups.stream().map(row -> row.getLong("id")).sorted().toList())
                .isEqualTo(Blocks.upTo(60_000));
        assertThat(spilled).hasPositiveValue();
    }

    @Test
    void onlyATotalCanOverflow() {
        List<Entry> entries = Stream.of(Long.MAX_VALUE, Long.MAX_VALUE, 7L, -Long.MAX_VALUE, -Long.MAX_VALUE)
                .map(amount -> new Entry("a", amount))
                .toList();
        Function<List<Entry>, Flux<Row>> totals = some -> Dataset.of(Entry.class, some)
                .groupBy("key")
                .aggregate(sum("amount").as("total"))
                .rows();

        assertThat(Waits.list(totals.apply(entries))).singleElement().hasToString("{key=a, total=7}");
        assertThat(failureOf(totals.apply(entries.subList(0, 2))))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("aggregate at GroupTest.java");
    }

    @Test
    void aWrongColumnFailsBeforeTheFirstTask() {
        ProbeSource source = ProbeSource.of(2, 10);
        for (Dataset<Row> wrong : List.of(
                read(source).groupBy("txet").aggregate(count()), read(source).distinct("txet"))) {
            assertThat(failureOf(wrong.rows()))
                    .isInstanceOf(SchemaException.class)
                    .hasMessageContainingAll("txet", "text", "GroupTest.java");
        }
        assertThat(source.started).hasValue(0);
    }

    @Test
    void explainShowsWhatIsPushedDownAndExchanged() {
        Dataset<Row> groups = read(ProbeSource.of(8, 10))
                .groupBy("id")
                .aggregate(count().as("n"), max("text"))
                .filter(col("id").gt(3))
                .select("id", "n");

        assertThat(Waits.get(groups.explain())).isEqualTo("""
                stage 1: read(probe) -> filter(id > 3) -> groupBy(id).aggregate(count() as n)
                  tasks: 8
                  columns: [id] of 2
                  pushed filters: [id > 3]
                  exchange: hash(id)""");
    }

    @Test
    void thePartsOfAWriteReachTheSubscriber() {
        MemorySink sink = new MemorySink();
        List<Block> blocks = Waits.list(read(ProbeSource.of(4, 25))
                .write(sink)
                .preserveData()
                .withColumn("one", lit(1))
                .distinct("one")
                .blocks());

        assertThat(Blocks.ids(blocks)).containsExactly(0L);
        assertThat(blocks.stream().flatMap(block -> block.metadata().writeResults().stream()))
                .isNotEmpty()
                .containsExactlyElementsOf(sink.settledParts);
    }

    @Test
    void aFullSpillAreaIsAClearErrorAndACancelLeavesNothing() {
        Dataset<Row> ids = Dataset.range(20_000).distinct();
        Engine cramped = engine(settings -> settings.memoryBudget(1).spillLimit(10_000));

        assertThat(failureOf(ids.on(cramped).rows()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("spillLimit");
        assertThat(Waits.list(ids.on(engine(Setting.SPILLING.engine)).rows().take(3)))
                .hasSize(3);
    }
}
