package io.reactivedata.internal.operator;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static io.reactivedata.expr.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.FunctionOps;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;
import reactor.test.publisher.TestPublisher;
import reactor.util.context.Context;

/** Each operator alone, fed and drained by hand. */
class OperatorTest {
    private static final CallSite SITE = new CallSite("step", "Job.java", 7);
    private static final ElementType<Long> LONGS = ElementType.of(Long.class);

    private final Workers workers = new Workers("operator-test", 2);
    private final Scope scope = new Scope(workers, workers, new MemoryBudget(1 << 20), Context.empty());
    private final Guard guard = new Guard(SITE, null, () -> false);
    private final Flux<Block> input = Flux.just(Blocks.ofIds(1, 2, 3), Blocks.ofIds(4), Blocks.ofIds(5, 6));

    @AfterEach
    void retire() {
        workers.retire();
    }

    private Operator operator(Op op, Schema schema) {
        return new OperatorFactory(scope, 4).operatorOf(new Step(op.resolve(schema), SITE), schema, guard);
    }

    /** Returns each block of an operation's output as the text of its rows. */
    private Flux<String> run(Op op) {
        return texts(operator(op, Blocks.IDS).apply(input));
    }

    private static Flux<String> texts(Flux<Block> blocks) {
        return blocks.map(
                block -> Blocks.rows(List.of(block)).stream().map(Row::toString).collect(Collectors.joining()));
    }

    private static void expect(Flux<String> blocks, String... expected) {
        StepVerifier.Step<String> steps = StepVerifier.create(blocks, 0);
        for (String block : expected) {
            steps = steps.thenRequest(1).expectNext(block);
        }
        steps.thenRequest(1).expectComplete().verify(Waits.PATIENCE);
    }

    @Test
    void select() {
        Op select = new ColumnOps.Select(
                List.of(ColumnOps.Output.of(col("id").times(2).as("x"))));
        expect(run(select), "{x=2}{x=4}{x=6}", "{x=8}", "{x=10}{x=12}");
    }

    @Test
    void withColumnRenameAndDrop() {
        expect(
                run(new ColumnOps.WithColumn(new ColumnOps.Output("b", lit("k"))))
                        .skip(1)
                        .take(1),
                "{id=4, b=k}");
        expect(run(new ColumnOps.Rename("id", "n")).skip(1).take(1), "{n=4}");
        expect(run(new ColumnOps.Drop(List.of("id"))), "{}{}{}", "{}", "{}{}");
    }

    record Small(int id) {}

    @Test
    void asConverts() {
        StepVerifier.create(operator(new ColumnOps.As(Small.class), Blocks.IDS)
                        .apply(input)
                        .next())
                .assertNext(block -> assertThat(Blocks.values(block, "id")).containsExactly(1, 2, 3))
                .verifyComplete();
    }

    @Test
    void filtersDropTheBlocksThatTheyEmpty() {
        expect(run(new RowOps.Filter(col("id").in(2, 6))), "{id=2}", "{id=6}");
        expect(run(new FunctionOps.FilterRows<>(ElementType.ROW, row -> row.getLong("id") > 4)), "{id=5}{id=6}");
    }

    @Test
    void requireFailsAtTheFirstRowThatDoesNotMeetIt() {
        StepVerifier.create(run(new RowOps.Require(col("id").lt(6))))
                .expectNextCount(2)
                .verifyErrorSatisfies(
                        error -> assertThat(error).hasMessageContainingAll("{id=6}", "step at Job.java:7"));
    }

    @Test
    void map() {
        expect(
                run(new FunctionOps.MapRows<>(ElementType.ROW, LONGS, row -> -row.getLong("id")))
                        .skip(2),
                "{value=-5}{value=-6}");
    }

    @Test
    void flatMapTakesOnlyWhatIsRequestedOfAnEndlessResult() {
        Op endless = new FunctionOps.FlatMapRows<Row, Long>(
                ElementType.ROW,
                LONGS,
                row -> () -> LongStream.iterate(7, n -> n).iterator());
        expect(run(endless).take(2), "{value=7}".repeat(4), "{value=7}".repeat(4));
    }

    @Test
    void explodeCutsLongListsAndSkipsEmptyOnes() {
        Schema schema = Schema.of("k", DataType.STRING).and("v", DataType.list(DataType.INT));
        Block block = Block.ofRows(
                schema,
                List.of(
                        Row.of(schema, "a", Arrays.asList(1, null, 3)),
                        Row.of(schema, "b", null),
                        Row.of(schema, "c", List.of()),
                        Row.of(schema, "d", List.of(4, 5))));

        expect(
                texts(operator(new RowOps.Explode("v"), schema).apply(Flux.just(block))),
                "{k=a, v=1}{k=a, v=null}{k=a, v=3}{k=d, v=4}",
                "{k=d, v=5}");
    }

    @Test
    void mapBlocks() {
        expect(run(new FunctionOps.MapBlocks(Blocks.IDS, block -> block.slice(0, 1))), "{id=1}", "{id=4}", "{id=5}");
    }

    @Test
    void transformBlocks() {
        expect(
                run(new FunctionOps.TransformBlocks(Blocks.IDS, blocks -> blocks.takeLast(2))),
                "{id=4}",
                "{id=5}{id=6}");
    }

    @Test
    void mapAsync() {
        Op op = new FunctionOps.MapAsync<Row, Long>(
                ElementType.ROW,
                LONGS,
                row -> Mono.just(row.getLong("id")).filter(id -> id % 2 == 0),
                AsyncOptions.defaults());
        expect(run(op).reduce(String::concat).flux(), "{value=2}{value=4}{value=6}");
    }

    @Test
    void limitCancelsItsInputWithTheLastRow() {
        TestPublisher<Block> blocks = TestPublisher.create();
        StepVerifier.create(texts(new Limit(3).apply(blocks.flux())))
                .then(() -> blocks.next(Blocks.ofIds(1, 2), Blocks.ofIds(3, 4)))
                .expectNext("{id=1}{id=2}", "{id=3}")
                .verifyComplete();
        blocks.assertCancelled();
    }

    @Test
    void aggregate() {
        Aggregation halves = new Aggregation(List.of(sum("id").as("s"), count().as("n")), Blocks.IDS, guard);
        expect(texts(halves.gather(halves.inTasks().apply(input))), "{s=21, n=6}");
        expect(texts(halves.gather(Flux.empty())), "{s=null, n=0}");
    }

    @Test
    void regroupCutsEvenlyAndKeepsRowsBeyondTheEstimate() {
        expect(texts(Regroup.evenly(input, 6, 4, 1 << 20)), "{id=1}{id=2}", "{id=3}{id=4}", "{id=5}", "{id=6}");
        expect(texts(Regroup.evenly(input, 2, 2, 1 << 20)), "{id=1}", "{id=2}{id=3}{id=4}{id=5}{id=6}");
    }

    @Test
    void regroupEndsAGroupAtItsSizeInBytes() {
        expect(texts(Regroup.every(input, 100, 32).map(Block::concat)), "{id=1}{id=2}{id=3}{id=4}", "{id=5}{id=6}");
    }

    @Test
    void aPacerSpacesTurnsAndSavesNoneUp() {
        Pacer pacer = new Pacer(Duration.ofSeconds(1));
        Flux<Integer> three = Flux.range(0, 3).flatMap(n -> pacer.pace(Mono.just(n), call -> call));
        StepVerifier.withVirtualTime(() -> Flux.concat(three, three.delaySubscription(Duration.ofHours(1))))
                .expectNext(0)
                .expectNoEvent(Duration.ofSeconds(1))
                .expectNext(1)
                .expectNoEvent(Duration.ofSeconds(1))
                .expectNext(2)
                .expectNoEvent(Duration.ofHours(1))
                .expectNext(0)
                .expectNoEvent(Duration.ofSeconds(1))
                .expectNext(1)
                .thenCancel()
                .verify(Waits.PATIENCE);
    }

    @Test
    void callsThatWaitedForABusyThreadDoNotStartTogether() {
        Pacer pacer = new Pacer(Duration.ofSeconds(1));
        Mono<Long> start = Mono.fromSupplier(() -> Schedulers.parallel().now(TimeUnit.MILLISECONDS));
        StepVerifier.withVirtualTime(() -> {
                    Mono<Long> freed = Mono.delay(Duration.ofSeconds(10)).cache();
                    return Flux.range(0, 3)
                            .flatMap(n -> pacer.pace(start, freed::then))
                            .buffer(2, 1)
                            .take(2);
                })
                .thenAwait(Duration.ofMinutes(1))
                .thenConsumeWhile(pair -> pair.get(1) - pair.get(0) >= 999)
                .expectComplete()
                .verify(Waits.PATIENCE);
    }
}
