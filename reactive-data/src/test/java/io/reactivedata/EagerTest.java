package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.error.SchemaException;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class EagerTest extends SnapshotFixture {
    private final ProbeSource source = ProbeSource.of(10, 10);
    private final Engine engine = engine();

    /** Frees the steps, of which the tests keep none to close. */
    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private Snapshot<Row> eager() {
        return Dataset.read(source).on(engine).eager();
    }

    @Test
    void eachStepStartsWithoutASubscriberAndRunsOnce() {
        Dataset<Row> groups = counted(counted(eager()).groupBy("id").aggregate(count()));

        Waits.until(() -> calls.get() == 200);

        assertThat(ids(groups.sort("id"))).isEqualTo(upTo(100));
        assertThat(calls).hasValue(200);
        assertThat(source.rowsRead).hasValue(100);
    }

    @Test
    void aRunWaitsForTheStepsUnderWayInsteadOfRepeatingThem() {
        CountDownLatch gate = new CountDownLatch(1);
        source.with((task, firstId) -> Waits.pass(gate));
        Snapshot<Row> rows = eager();
        CompletableFuture<Long> both = counted(rows).union(rows).count().toFuture();

        assertThat(Waits.get(rows.limit(1).schema())).isEqualTo(ProbeSource.SCHEMA);
        gate.countDown();

        assertThat(both).succeedsWithin(Waits.PATIENCE).isEqualTo(200L);
        assertThat(calls).hasValue(100);
        assertThat(source.rowsRead).hasValue(100);
    }

    @Test
    void theFailureOfAStepReachesEveryRunThatNeedsIt() {
        Snapshot<Row> rows = eager();
        Dataset<Row> after = rows.select("ib").limit(3);

        assertThat(failureOf(after.rows())).isInstanceOf(SchemaException.class).hasMessageContaining("'id'");
        assertThat(failureOf(after.count())).isInstanceOf(SchemaException.class);
        assertThat(ids(rows)).isEqualTo(upTo(100));
    }

    @Test
    void questionsAndWritesStayCold() {
        MemorySink sink = new MemorySink();
        Snapshot<Row> rows = eager();
        Waits.get(rows.count());
        int runs = engine.runs().size();

        Mono<Long> unusedCount = rows.count();
        Mono<String> unusedPreview = rows.preview(3);
        Write<Row> write = rows.write(sink);
        Dataset<Row> later = counted(rows.lazy());

        assertThat(engine.runs()).hasSize(runs);
        assertThat(ids(write.preserveData().filter(col("id").lt(3)))).isEqualTo(upTo(3));
        assertThat(sink.calls()).containsExactly("begin", "finish", "commit");
        assertThat(calls).hasValue(0);
        assertThat(ids(later)).hasSize(100);
    }

    @Test
    void closingCancelsAStepThatIsUnderWay() {
        CountDownLatch subscribed = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        Flux<Long> endless =
                Flux.<Long>never().doOnSubscribe(each -> subscribed.countDown()).doOnCancel(cancelled::countDown);
        Snapshot<Long> rows = Dataset.from(Long.class, endless).on(engine).eager();
        Waits.until(() -> subscribed.getCount() == 0);

        rows.close();

        Waits.until(() -> cancelled.getCount() == 0);
    }

    @Test
    void lineageIsThatOfTheLazyPlan() {
        Dataset<Row> range = Dataset.range(10).on(engine);

        assertThat(firstThree(range.eager()).lineage().toJson())
                .isEqualTo(firstThree(range).lineage().toJson());
    }

    private static Dataset<Row> firstThree(Dataset<Row> rows) {
        return rows.filter(col("id").gt(1)).limit(3);
    }
}
