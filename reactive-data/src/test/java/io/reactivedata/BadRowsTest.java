package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Expressions;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;

class BadRowsTest extends EngineFixture {
    private final MemorySink bad = new MemorySink().chunkRows(100);
    private final Rejects rejects = Rejects.to(bad);
    private final Dataset<Row> rows = read(ProbeSource.of(3, 20));

    private static Row unless27(Row row) throws IOException {
        if (row.getLong("id") == 27) {
            throw new IOException("not this one");
        }
        return row;
    }

    record Checked(long id, String text) {
        Checked {
            if (id == 27) {
                throw new IllegalArgumentException("not this one");
            }
        }
    }

    record Primitive(long id) {}

    static Stream<UnaryOperator<Dataset<Row>>> stepsThatRefuseRow27() {
        Expr is27 = col("id").eq(27);
        Expr overflows = Expressions.when(is27, col("id").times(Long.MAX_VALUE)).otherwise(1);
        Schema schema = ProbeSource.SCHEMA;
        return Stream.of(
                rows -> rows.require(is27.not()),
                rows -> rows.map(schema, BadRowsTest::unless27),
                rows -> rows.filter(row -> unless27(row) != null),
                rows -> rows.flatMap(
                        schema, row -> row.getLong("id") == 27 ? List.of(row, Row.of(schema, "x", 1)) : List.of(row)),
                rows -> rows.mapAsync(schema, row -> Mono.fromCallable(() -> unless27(row)), AsyncOptions.defaults()),
                rows -> rows.withColumn("unused", overflows).select("id"),
                rows -> rows.filter(overflows.gt(0)),
                rows -> rows.as(Checked.class).as(Row.class),
                rows -> rows.withColumn("id", Expressions.when(is27.not(), col("id")))
                        .as(Primitive.class)
                        .as(Row.class));
    }

    @ParameterizedTest
    @MethodSource("stepsThatRefuseRow27")
    void onlyTheBadRowIsSetAsideWithItsOrigin(UnaryOperator<Dataset<Row>> step) {
        MemorySink good = new MemorySink();
        Dataset<Row> checked = step.apply(rows.filter(col("id").ne(21)).map(ProbeSource.SCHEMA, row -> row))
                .onBadRows(rejects);

        WriteSummary summary = Waits.get(checked.write(good).execute());

        assertThat(good.ids())
                .isEqualTo(Blocks.upTo(60).stream()
                        .filter(id -> id != 21 && id != 27)
                        .toList());
        assertThat(summary.rejectedRows()).isOne();
        assertThat(bad.committed).singleElement().satisfies(row -> {
            assertThat(row.getString("file")).isEqualTo("part-1");
            assertThat(row.getLong("line")).isEqualTo(8);
            assertThat(row.getString("raw")).contains("row 27");
            assertThat(row.getString("reason")).contains("BadRowsTest.java:");
        });
        assertThat(Waits.get(checked.count())).isEqualTo(58);
    }

    @Test
    void pastTheLimitTheRunFailsAndTheRejectsAreKept() {
        MemorySink good = new MemorySink();

        Throwable error = failureOf(rows.require(col("id").lt(30))
                .onBadRows(rejects.limit(5))
                .write(good)
                .execute());

        assertThat(error).hasMessageContainingAll("more than 5 bad rows", "does not meet");
        assertThat(bad.committed).hasSize(5);
        assertThat(good.calls()).endsWith("abort");
    }

    @Test
    void manyRejectsAreWrittenInChunks() {
        Dataset<Row> none =
                Dataset.range(1000).on(engine()).require(col("id").lt(0)).onBadRows(rejects);

        assertThat(Waits.get(none.count())).isZero();
        assertThat(bad.settledParts).hasSize(10);
        assertThat(bad.committed).doesNotHaveDuplicates().hasSize(1000);
    }

    @Test
    void stepsAfterThePolicyAreNotCoveredAndAnUnusedLogIsAborted() {
        assertThat(failureOf(rows.onBadRows(rejects).require(col("id").lt(30)).rows()))
                .isInstanceOf(ValueException.class);
        assertThat(bad.calls()).containsExactly("begin", "abort");
    }

    @Test
    void aSharedStepIsCoveredOnlyIfAllBranchesAgree() {
        Dataset<Row> shared = rows.require(col("id").ne(27));
        Write<Row> covered = shared.onBadRows(rejects).write(new MemorySink());

        assertThat(failureOf(Job.of(covered, shared.write(new MemorySink())).execute()))
                .isInstanceOf(ValueException.class);
        assertThat(Waits.get(Job.of(covered, shared.onBadRows(rejects).write(new MemorySink()))
                        .execute()))
                .extracting(WriteSummary::rejectedRows)
                .containsExactly(1L, 1L);
    }

    @Test
    void noGoodRowLandsIfTheRejectsCannot() {
        MemorySink good = new MemorySink();
        bad.failing("append", new IOException("disk full"));

        assertThat(failureOf(rows.require(col("id").ne(27))
                        .onBadRows(rejects)
                        .write(good)
                        .execute()))
                .hasMessageContaining("disk full");
        assertThat(good.calls()).endsWith("abort");
        assertThat(bad.calls()).endsWith("abort");
    }

    @Test
    void anErrorOfTheMachineIsNoBadRow() {
        Dataset<Row> failing = rows.filter(row -> {
            throw new OutOfMemoryError();
        });

        assertThat(failureOf(failing.onBadRows(rejects).rows())).hasCauseInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void aLimitCountsOnlyGoodRows() {
        assertThat(ids(rows.map(ProbeSource.SCHEMA, BadRowsTest::unless27)
                        .limit(28)
                        .onBadRows(rejects)))
                .endsWith(26L, 28L);
    }

    @Test
    void writesThatShareTheirRejectsCountOnlyTheirOwn() {
        Job job = Job.of(
                Dataset.range(10).require(col("id").ge(1)).onBadRows(rejects).write(new MemorySink()),
                Dataset.range(10).require(col("id").ge(5)).onBadRows(rejects).write(new MemorySink()));

        assertThat(Waits.get(job.execute()))
                .extracting(WriteSummary::rejectedRows)
                .containsExactly(1L, 5L);
        assertThat(bad.committed).hasSize(6);
    }

    @Test
    void aSourceMayNotSkipRowsThatAnEarlierFilterWouldReject() {
        ProbeSource source = ProbeSource.of(1, 1);
        Waits.get(read(source)
                .filter(col("text").cast(DataType.INT).gt(0))
                .filter(col("id").gt(5))
                .onBadRows(rejects)
                .explain());

        assertThat(source.scanRequest.get().filters()).isEmpty();
    }
}
