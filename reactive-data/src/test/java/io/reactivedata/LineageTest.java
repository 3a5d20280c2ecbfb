package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.nullOf;
import static io.reactivedata.function.FunctionName.named;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.EveryOperator.Item;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.function.FunctionName;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.LineageSchema;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.NamedSink;
import io.reactivedata.testing.Waits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class LineageTest extends LineageFixture {
    @Test
    void everyOperatorGivesTheSameRowsWhenLoaded() {
        Engine engine = engine();
        EveryOperator.STEPS.forEach((name, step) -> {
            Dataset<Row> original = step.apply(Dataset.range(30));

            assertThat(ids(reloaded(original).on(engine))).as(name).isNotEmpty().isEqualTo(ids(original.on(engine)));
        });
    }

    @Test
    void randomPlansGiveTheSameRowsWhenLoadedAndNeverChangeTheirDocument() {
        List<Engine> engines =
                List.of(engine(), engine(settings -> settings.blockRows(7).withoutOptimizer()));
        for (int seed = 0; seed < 100; seed++) {
            Dataset<Row> original = randomPlan(new Random(seed));
            String json = original.lineage().toJson();
            Dataset<Row> loaded = reloaded(original);
            List<Long> expected = ids(original.on(engines.get(0)));

            assertThat(ids(original.on(engines.get(1)))).as(json).isEqualTo(expected);
            for (Engine engine : engines) {
                assertThat(ids(loaded.on(engine))).as(json).isEqualTo(expected);
                assertThat(Waits.get(loaded.on(engine).explain()))
                        .isEqualTo(Waits.get(original.on(engine).explain()));
            }
            assertThat(List.of(original, loaded, randomPlan(new Random(seed))))
                    .allSatisfy(plan -> assertThat(plan.lineage().toJson()).isEqualTo(json));
        }
    }

    private static Dataset<Row> randomPlan(Random random) {
        List<UnaryOperator<Dataset<Row>>> steps = List.copyOf(EveryOperator.STEPS.values());
        List<Dataset<Row>> plans = new ArrayList<>(List.of(Dataset.range(random.nextInt(40), 1 + random.nextInt(5))));
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            Dataset<Row> last = plans.get(plans.size() - 1);
            plans.add(
                    random.nextInt(6) == 0
                            ? last.union(plans.get(random.nextInt(plans.size())))
                            : steps.get(random.nextInt(steps.size())).apply(last));
        }
        return plans.get(plans.size() - 1);
    }

    @Test
    void aJobKeepsItsWritesTheirOrderAndWhatTheyShare() {
        Lineage lineage = EveryOperator.job(new MemorySink(), new MemorySink()).lineage();
        MemorySink first = new MemorySink();
        MemorySink second = new MemorySink();

        Job loaded = Job.fromLineage(lineage, catalog.connection("first", first).connection("second", second));

        assertThat(Waits.get(loaded.execute())).extracting(WriteSummary::rows).containsExactly(13L, 20L);
        assertThat(first.ids()).isEqualTo(Blocks.upTo(20));
        assertThat(second.ids()).hasSize(13);
        assertThat(loaded.lineage().toJson()).isEqualTo(lineage.toJson()).containsOnlyOnce("\"read\"");
        assertThat(LineageSchema.violations(lineage.toJson())).isEmpty();
    }

    @Test
    void aDocumentWithAWriteLoadsOnlyAsAJob() {
        MemorySink sink = new MemorySink();
        Lineage passingOn = Dataset.range(5)
                .write(NamedSink.of("out", sink))
                .preserveData()
                .limit(1)
                .lineage();

        assertRefused(() -> Dataset.fromLineage(passingOn, catalog), "use Job.fromLineage");
        assertRefused(() -> Job.fromLineage(Dataset.range(5).lineage()), "use Dataset.fromLineage");
        Waits.get(Job.fromLineage(passingOn, catalog.connection("out", sink)).execute());
        assertThat(sink.ids()).isEqualTo(Blocks.upTo(5));
    }

    @Test
    void stepsThatShareTheirRejectsStillDo() {
        Rejects rejects = Rejects.to(NamedSink.of("rejects", new MemorySink()));
        Dataset<Row> shared = Dataset.range(4).require(col("id").gt(0));

        Dataset<Row> same = reloaded(shared.onBadRows(rejects).union(shared.onBadRows(rejects)));
        Dataset<Row> alike = reloaded(shared.onBadRows(rejects).union(shared.onBadRows(Rejects.to(rejects.sink()))));

        assertThat(ids(same)).containsExactly(1L, 2L, 3L, 1L, 2L, 3L);
        assertThat(failureOf(alike.rows())).isInstanceOf(ValueException.class);
    }

    static Dataset<Row> constants() {
        DataType nested = DataType.struct(Schema.of(
                new SchemaField(
                        "a \"b\"", DataType.list(DataType.time(TickUnit.MILLIS)), false, Map.of("z", "1", "y", "2")),
                SchemaField.of("m", DataType.map(DataType.STRING, DataType.decimal(40, 3)))));
        Dataset<Row> row = Dataset.range(1)
                .select(
                        nullOf(nested).as("nested"),
                        nullOf(nested).field("m").as("m"),
                        lit(null).as("null"));
        List<Object> values = List.of(
                true,
                Integer.MIN_VALUE,
                1L,
                Long.MAX_VALUE,
                0.1f,
                Float.NaN,
                -0.0,
                Double.valueOf("2e23"),
                Double.MIN_VALUE,
                Double.NEGATIVE_INFINITY,
                new BigDecimal("1.50"),
                new BigDecimal("-1e-30"),
                "",
                "null",
                "ç樫😀\n\"\\",
                new byte[] {0, -1},
                new UUID(1, -2),
                LocalDate.of(-44, 3, 15),
                LocalTime.MIDNIGHT,
                LocalTime.MAX,
                LocalDateTime.of(9999, 12, 31, 0, 0),
                Instant.ofEpochSecond(-1, 1));
        for (int i = 0; i < values.size(); i++) {
            row = row.withColumn("c" + i, lit(values.get(i)));
        }
        return row;
    }

    @Test
    void constantsKeepTheirTypesAndValues() {
        Dataset<Row> loaded = reloaded(constants());

        assertThat(Waits.get(loaded.schema())).isEqualTo(Waits.get(constants().schema()));
        assertThat(Waits.list(loaded.rows())).isEqualTo(Waits.list(constants().rows()));
        assertThat(loaded.lineage().toJson()).matches("\\p{ASCII}+").contains("\"2.0E23\"", "\"-0.0\"");
    }

    @Test
    void argumentsKeepTheirValuesInAnyOrder() {
        Map<String, Object> nested = Map.of("x", List.of(1L, "two", true), "y", Map.of("z", 0.5));
        FunctionName name = named("f")
                .with("nested", nested)
                .with("rate", Double.NaN)
                .with("price", new BigDecimal("1.50"))
                .with("day", LocalDate.EPOCH)
                .with("unit", TickUnit.NANOS)
                .with("tags", List.of("a", "b"))
                .with("small", 0.1f);
        List<Object> seen = new ArrayList<>();
        Catalog offering = catalog.function("f", 1, arguments -> {
            seen.addAll(List.of(
                    arguments.get("nested", Object.class),
                    arguments.get("rate", Double.class),
                    arguments.get("price", BigDecimal.class),
                    arguments.get("day", LocalDate.class),
                    arguments.get("unit", TickUnit.class),
                    arguments.list("tags", String.class),
                    arguments.get("small", Float.class)));
            return name.predicate(row -> true);
        });

        Dataset.fromLineage(Dataset.range(1).filter(name.predicate(row -> true)).lineage(), offering);

        assertThat(seen)
                .containsExactly(
                        nested,
                        Double.NaN,
                        new BigDecimal("1.50"),
                        LocalDate.EPOCH,
                        TickUnit.NANOS,
                        List.of("a", "b"),
                        0.1f);
    }

    @Test
    void anErrorInAReplayNamesTheOriginalLine() {
        Dataset<Row> original = Dataset.range(1).select("missing");

        assertThat(failureOf(reloaded(original).rows()))
                .hasMessage(failureOf(original.rows()).getMessage())
                .hasMessageContaining("select at LineageTest.java:");
    }

    @Test
    void withoutCallSitesAPlanIsTheSameWhereverItIsBuilt() {
        Lineage here = Dataset.range(3).limit(1).lineage();
        Lineage there = Dataset.range(3).limit(1).lineage();

        assertThat(here).isNotEqualTo(there);
        assertThat(here.withoutCallSites().toJson())
                .isEqualTo(there.withoutCallSites().toJson());
        assertThat(Dataset.fromLineage(here.withoutCallSites()).lineage()).isEqualTo(there.withoutCallSites());
    }

    @Test
    void parsingKeepsTheTextAndEqualityIgnoresItsSpacing() {
        Lineage lineage = constants().lineage();
        String respaced = lineage.toJson().replace("\n", "\r\n\t");

        assertThat(Lineage.parse(respaced).toJson()).isEqualTo(respaced);
        assertThat(Lineage.parse(respaced)).isEqualTo(lineage).hasSameHashCodeAs(lineage);
    }

    @Test
    void aPlanOfTenThousandStepsLoadsAndRuns() {
        Dataset<Item> plan = Dataset.range(3).as(Item.class);
        for (int i = 0; i < 5000; i++) {
            plan = plan.filter(col("id").ge(0)).map(Item.class, EveryOperator.shift(1));
        }

        assertThat(ids(Dataset.fromLineage(Lineage.parse(plan.lineage().toJson()), catalog)))
                .containsExactly(5000L, 5001L, 5002L);
    }

    @Test
    void unionsAndJoinsTenThousandDeepLoad() {
        Dataset<Row> plan = Dataset.range(1);
        for (int i = 0; i < 5000; i++) {
            plan = Dataset.range(1).union(plan).join(plan, "id");
        }
        Lineage lineage = plan.lineage();

        assertThat(Dataset.fromLineage(lineage).lineage()).isEqualTo(lineage);
        assertThat(Dataset.fromLineage(lineage).toString()).isEqualTo(plan.toString());
    }

    @Test
    void aDeepExpressionLoadsAndRuns() {
        Expr sum = col("id");
        for (int i = 0; i < 500; i++) {
            sum = sum.plus(1);
        }

        assertThat(ids(reloaded(Dataset.range(1).withColumn("id", sum)))).containsExactly(500L);
    }

    @Test
    void theDeepestTypeOfASourceLoads() {
        DataType type = DataType.INT;
        for (int i = 0; i < 250; i++) {
            type = DataType.list(type);
        }
        Lineage lineage = Dataset.range(1).withColumn("deep", nullOf(type)).lineage();

        assertThat(Dataset.fromLineage(lineage).lineage().toJson()).isEqualTo(lineage.toJson());
    }

    @Test
    void rejectsReachNoFurtherBehindASnapshotInAReplay() {
        Dataset<Row> rows = Dataset.range(5)
                .require(col("id").ne(3))
                .cache()
                .onBadRows(Rejects.to(NamedSink.of("rejects", new MemorySink())));

        assertThat(failureOf(rows.rows())).isInstanceOf(ValueException.class);
        assertThat(failureOf(reloaded(rows).rows())).isInstanceOf(ValueException.class);
    }
}
