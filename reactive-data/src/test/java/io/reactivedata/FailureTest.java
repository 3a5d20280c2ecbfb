package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.error.DataException;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.util.context.Context;

class FailureTest extends EngineFixture {
    static Stream<Throwable> throwables() {
        return Stream.of(
                new IOException("checked"),
                new OutOfMemoryError("Java heap space"),
                new StackOverflowError(),
                new NoClassDefFoundError("Gone"));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T, E extends Throwable> T raise(Throwable thrown) throws E {
        throw (E) thrown;
    }

    @ParameterizedTest
    @MethodSource("throwables")
    void whateverUserCodeThrowsArrivesAsAnError(Throwable thrown) {
        Dataset<Row> rows = read(ProbeSource.of(3, 20));
        List<Publisher<?>> runs = runsThatThrow(rows, thrown);

        for (Publisher<?> run : runs) {
            assertThat(failureOf(run))
                    .as("run %d", runs.indexOf(run))
                    .isInstanceOf(DataException.class)
                    .rootCause()
                    .isSameAs(thrown);
        }
        assertThat(ids(rows)).hasSize(60);
    }

    @Test
    void aFullHeapComesWithItsRemedyWhereverItIsMet() {
        assertThat(runsThatThrow(read(ProbeSource.of(3, 20)), new OutOfMemoryError("Java heap space")))
                .allSatisfy(run -> assertThat(failureOf(run)).hasMessageContainingAll("-Xmx", "memoryBudget"));
    }

    @Test
    void moreHeapIsNotAdvisedWhenOtherMemoryRunsOut() {
        assertThat(runsThatThrow(read(ProbeSource.of(3, 20)), new OutOfMemoryError("Metaspace")))
                .allSatisfy(run -> assertThat(failureOf(run)).hasMessageNotContaining("-Xmx"));
    }

    private List<Publisher<?>> runsThatThrow(Dataset<Row> rows, Throwable thrown) {
        return List.of(
                rows.map(Long.class, row -> raise(thrown)).rows(),
                rows.filter(row -> raise(thrown)).rows(),
                rows.flatMap(Long.class, row -> raise(thrown)).rows(),
                rows.mapAsync(Long.class, row -> raise(thrown)).rows(),
                rows.mapAsync(Long.class, row -> Mono.fromCallable(() -> raise(thrown)))
                        .rows(),
                rows.mapBlocks(Blocks.IDS, block -> raise(thrown)).rows(),
                rows.transformBlocks(Blocks.IDS, blocks -> raise(thrown)).rows(),
                rows.transformBlocks(Blocks.IDS, blocks -> blocks.map(block -> raise(thrown)))
                        .rows(),
                Dataset.from(Long.class, Flux.<Long>generate(sink -> raise(thrown)))
                        .rows(),
                read(ProbeSource.of(3, 20).with((task, firstId) -> raise(thrown)))
                        .rows(),
                rows.write(new MemorySink().on("begin", () -> raise(thrown))).execute(),
                rows.write(new MemorySink().on("encode", () -> raise(thrown))).execute(),
                rows.write(new MemorySink().on("append", () -> raise(thrown))).execute(),
                rows.write(new MemorySink().on("commit", () -> raise(thrown))).execute());
    }

    @Test
    void anErrorNamesTheRowTheOperatorAndTheUsersLine() {
        Dataset<Long> failing = read(ProbeSource.of(3, 20)).map(Long.class, row -> 1 / (row.getLong("id") - 42));

        assertThat(failureOf(failing.rows()))
                .isInstanceOf(FunctionException.class)
                .hasCauseInstanceOf(ArithmeticException.class)
                .hasMessageContainingAll("{id=42, text=row 42}", "map at FailureTest.java:");
    }

    @Test
    void theBlocksBeforeAFailureArrive() {
        StepVerifier.create(
                        read(ProbeSource.of(9, 10)).require(col("id").ne(55)).rows())
                .expectNextCount(50)
                .expectError(ValueException.class)
                .verify(Waits.PATIENCE);
    }

    @Test
    void overflowIsAnErrorThatNamesItsStep() {
        assertThat(failureOf(Dataset.range(3)
                        .withColumn("big", col("id").plus(Long.MAX_VALUE))
                        .rows()))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("withColumn at FailureTest.java:");
    }

    @Test
    void aBlockOfAnotherSchemaThanDeclaredIsRefused() {
        assertThat(failureOf(Dataset.range(3)
                        .mapBlocks(ProbeSource.SCHEMA, block -> block)
                        .rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("was declared");
    }

    @Test
    void onErrorContinueCannotMakeTheEngineDropABlock() {
        Flux<Row> rows = read(ProbeSource.of(9, 10)).require(col("id").ne(55)).rows();

        assertThat(failureOf(rows.onErrorContinue((error, item) -> {}))).isInstanceOf(ValueException.class);
    }

    @Test
    void aFunctionMayWaitForARunOfItsOwnOnASingleWorker() {
        Engine engine = engine(settings -> settings.threads(1));
        Dataset<Long> nested = Dataset.range(4)
                .on(engine)
                .map(
                        Long.class,
                        row -> Waits.get(Dataset.range(row.getLong("id"))
                                .on(engine)
                                .filter(any -> true)
                                .count()));

        assertThat(Waits.list(nested.rows())).containsExactly(0L, 1L, 2L, 3L);
    }

    @Test
    void closingAnEngineFailsItsRunsAndRefusesNewOnes() {
        Engine engine = engine();
        MemorySink sink = new MemorySink();
        StepVerifier.create(Dataset.from(Long.class, Flux.never())
                        .on(engine)
                        .write(sink)
                        .execute())
                .then(() -> Waits.until(() -> !sink.calls().isEmpty()))
                .then(() -> engine.close(Duration.ZERO))
                .expectErrorMessage("Cannot run on an engine that has been closed")
                .verify(Waits.PATIENCE);

        assertThat(sink.calls()).containsExactly("begin", "abort");
        assertThat(failureOf(Dataset.range(1).on(engine).rows())).hasMessageContaining("closed");
    }

    @Test
    void aRunUsesTheGivenEngineElseTheContextsAndRefusesTwo() {
        Context context = Context.of(Engine.class, engine(settings -> settings.blockRows(2)));
        Dataset<Row> six = Dataset.range(6);

        assertThat(Waits.list(six.blocks())).hasSize(1);
        assertThat(Waits.list(six.blocks().contextWrite(context))).hasSize(3);
        assertThat(Waits.list(six.on(engine(settings -> settings.blockRows(3)))
                        .blocks()
                        .contextWrite(context)))
                .hasSize(2);
        assertThat(failureOf(six.on(engine()).union(six.on(engine())).rows())).hasMessageContaining("2 engines");
    }

    @Test
    void aStalledSubscriberLearnsThatItsEngineHasClosed() {
        Engine engine = engine();
        StepVerifier.create(Dataset.range(100).on(engine).rows(), 1)
                .expectNextCount(1)
                .then(() -> engine.close(Duration.ZERO))
                .expectError(DataException.class)
                .verify(Waits.PATIENCE);
    }

    record Positive(long id) {
        Positive {
            if (id < 1) {
                throw new IllegalArgumentException("not positive");
            }
        }
    }

    @Test
    void aRowThatDoesNotBindIsNeitherEmittedNorWritten() {
        MemorySink sink = new MemorySink();
        Dataset<Positive> bound = Dataset.range(3).as(Positive.class).limit(2);
        Dataset<Positive> made = Dataset.of(Positive.class, List.of(new Positive(1)));

        for (Publisher<?> run : List.of(
                bound.rows(),
                bound.write(sink).execute(),
                made.union(bound).write(sink).execute())) {
            assertThat(failureOf(run))
                    .isInstanceOf(ValueException.class)
                    .hasMessageContainingAll("not positive", "as at FailureTest.java:");
        }
        assertThat(sink.committed).isEmpty();
    }
}
