package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.error.SchemaException;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class LazinessTest extends EngineFixture {
    private final ProbeSource source = ProbeSource.of(3, 5);
    private final MemorySink sink = new MemorySink();
    private final AtomicInteger calls = new AtomicInteger();

    private Dataset<Long> plan() {
        return read(source).filter(col("id").gt(3)).write(sink).preserveData().map(Long.class, row ->
                (long) calls.incrementAndGet());
    }

    @Test
    void buildingAndPrintingTouchNothing() {
        assertThat(plan()).hasToString("read(probe)\nfilter(id > 3)\nwrite(memory)\nmap(Long)");
        assertThat(source.opens).hasValue(0);
    }

    @Test
    void schemaAndExplainRunNoTaskFunctionOrWrite() {
        assertThat(Waits.get(plan().schema()).names()).containsExactly("value");
        assertThat(Waits.get(plan().explain())).contains("write(memory)", "map(Long)");

        assertThat(source.started).hasValue(0);
        assertThat(calls).hasValue(0);
        assertThat(sink.calls()).isEmpty();
    }

    @Test
    void eachSubscriptionIsANewRun() {
        Flux<Long> rows = plan().rows();
        Waits.list(rows.concatWith(rows));

        assertThat(source.opens).hasValue(2);
        assertThat(calls).hasValue(22);
    }

    @Test
    void anEmptyDatasetKeepsItsSchema() {
        Dataset<Row> none =
                read(ProbeSource.of(0, 0)).withColumn("twice", col("id").times(2));

        assertThat(Waits.get(none.schema()).names()).containsExactly("id", "text", "twice");
        assertThat(Waits.list(none.blocks())).isEmpty();
        assertThat(Waits.get(none.preview(3))).startsWith("  id | text   | twice");
    }

    @Test
    void aWrongColumnFailsBeforeAnyTaskEvenIfNothingUsesIt() {
        Dataset<Row> wrong = read(source)
                .withColumn("x", col("txet"))
                .write(sink)
                .preserveData()
                .select("id");

        assertThat(failureOf(wrong.count()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("txet", "text", "withColumn at LazinessTest.java:");
        assertThat(source.started).hasValue(0);
        assertThat(sink.calls()).isEmpty();
    }

    @Test
    void aWrongTypeFailsBeforeAnyTask() {
        assertThat(failureOf(read(source).filter(col("text")).rows())).isInstanceOf(SchemaException.class);
        assertThat(failureOf(read(source).explode("id").rows())).hasMessageContaining("not a list");
        assertThat(failureOf(read(source).map(Row.class, row -> row).rows())).hasMessageContaining("pass a Schema");
        assertThat(failureOf(read(source).withColumn("n", count()).rows())).isInstanceOf(SchemaException.class);
        assertThat(source.started).hasValue(0);
    }

    @Test
    void countAsksTheEstimatesWhereTheyAreExact() {
        Dataset<Row> rows = read(source).withColumn("x", col("id").plus(1));

        assertThat(Waits.get(rows.count())).isEqualTo(15);
        assertThat(Waits.get(rows.limit(7).count())).isEqualTo(7);
        assertThat(Waits.get(
                        rows.select("id").union(Dataset.range(10_000_000_000L)).count()))
                .isEqualTo(10_000_000_015L);
        assertThat(source.started).hasValue(0);
    }

    @Test
    void countReadsWhereItMust() {
        assertThat(Waits.get(read(ProbeSource.of(3, 50).estimated()).count())).isEqualTo(150);
        assertThat(Waits.get(plan().count())).isEqualTo(11);
        assertThat(sink.committed).hasSize(11);
    }
}
