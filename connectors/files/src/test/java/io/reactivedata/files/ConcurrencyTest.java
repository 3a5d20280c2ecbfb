package io.reactivedata.files;

import static io.reactivedata.files.Fixtures.hidden;
import static io.reactivedata.files.Fixtures.ids;
import static io.reactivedata.files.Fixtures.rows;
import static io.reactivedata.files.Fixtures.staged;
import static io.reactivedata.test.Connectors.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ConcurrencyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void aReaderAtAnyStepOfAWriteSeesTheOldRowsOrTheNew(Scenario scenario) {
        scenario.prepare(folder);
        Set<List<Long>> seen = new LinkedHashSet<>();

        scenario.write(WatchedStore.watch(
                folder, (operation, path, done) -> seen.add(scenario.assertOldOrNew(folder, operation))));

        assertThat(seen).containsExactly(scenario.before(), scenario.after());
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void aWriteAtAnyStepOfAReadGivesTheOldRowsTheNewOrAClearFailure(Scenario scenario) {
        AtomicInteger steps = new AtomicInteger(1);
        for (int step = 0; step < steps.get(); step++) {
            Path own = folder.resolve("case" + step);
            scenario.prepare(own);
            int overtakeAt = step;
            steps.set(0);
            String watched = WatchedStore.watch(own, (operation, path, done) -> {
                if (steps.getAndIncrement() == overtakeAt) {
                    scenario.write(own.toString());
                }
            });
            try {
                assertThat(scenario.read(watched)).as("step %s", step).isIn(scenario.before(), scenario.after());
            } catch (ReadException e) {
                assertThat(scenario).isNotEqualTo(Scenario.APPEND);
                assertThat(e).hasMessageContainingAll(own.toString(), "changed or removed", "overwrite");
            }
        }
    }

    @Test
    void aReaderThatListedDuringACommitReadsOnAfterIt() {
        Scenario.OVERWRITE.prepare(folder);
        AtomicReference<Table> table = new AtomicReference<>();

        Scenario.OVERWRITE.write(WatchedStore.watch(folder, (operation, path, done) -> {
            if (done && operation.equals("create")) {
                table.set(Connectors.open(Tsv.source(folder)));
            }
        }));

        assertThat(ids(Connectors.rows(table.get()))).isEqualTo(Scenario.WRITTEN);
    }

    @Test
    void appendsOnManyThreadsAllSucceed() {
        Path target = folder.resolve("new/deep");

        Flux.range(0, 24)
                .flatMap(
                        i -> Mono.fromCallable(
                                        () -> write(Tsv.sink(target).mode(SaveMode.APPEND), rows(2L * i, "a", "b")))
                                .subscribeOn(Schedulers.boundedElastic()),
                        8)
                .blockLast();

        assertThat(ids(target)).containsExactlyInAnyOrderElementsOf(Fixtures.range(0, 48));
        assertThat(hidden(target)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = "APPEND", mode = EnumSource.Mode.EXCLUDE)
    void theSecondOfTwoWritersGetsAConflict(SaveMode mode) {
        Sink sink = Tsv.sink(folder).partitionBy("key").mode(mode);
        Runnable first = staged(sink, rows(1, "a"));
        Runnable second = staged(sink, rows(2, "a"));

        first.run();

        assertThatThrownBy(second::run)
                .isInstanceOf(CommitRefusedException.class)
                .hasMessageContaining("conflict");
        assertThat(ids(folder)).containsExactly(1L);
        assertThat(hidden(folder)).isEmpty();
    }

    @Test
    void theSecondWriterOfASingleFileGetsAConflict() {
        Sink sink = Tsv.sink(folder.resolve("one.tsv")).singleFile().mode(SaveMode.OVERWRITE);
        Runnable late = staged(sink, rows(2, "a"));

        write(sink, rows(1, "a"));

        assertThatThrownBy(late::run).isInstanceOf(CommitRefusedException.class).hasMessageContaining("conflict");
        assertThat(ids(folder)).containsExactly(1L);
    }

    @Test
    void overwritesOfDifferentPartitionsBothSucceed() {
        Sink sink = Tsv.sink(folder).partitionBy("key").mode(SaveMode.OVERWRITE_PARTITIONS);
        write(sink, rows(1, "a", "b"));
        Runnable late = staged(sink, rows(3, "a"));

        write(sink, rows(4, "b"));
        late.run();

        assertThat(ids(folder)).containsExactly(3L, 4L);
    }

    @Test
    void anAppendIsCheckedAgainstWhatArrivedSinceItBegan() {
        Sink sink = Tsv.sink(folder).mode(SaveMode.APPEND);
        Runnable late = staged(sink, Block.of(Schema.of("other", DataType.LONG), 1, List.of(LongColumn.of(5))));

        write(sink, rows(1, "a"));

        assertThatThrownBy(late::run).isInstanceOf(CommitRefusedException.class).hasMessageContaining("other");
    }

    @Test
    void twoAttemptsAtOneCommitPublishOnce() {
        Sink sink = Tsv.sink(folder).mode(SaveMode.APPEND);
        WriteContext context = Connectors.writeContext(Fixtures.SCHEMA);
        Runnable late = staged(sink, context, rows(1, "a", "b"));

        write(Tsv.sink(folder).mode(SaveMode.APPEND).maxRowsPerFile(1), context, rows(1, "a", "b"));
        late.run();

        assertThat(ids(folder)).containsExactly(1L, 2L);
        assertThat(hidden(folder)).isEmpty();
    }

    @Test
    void abortsRemoveTheFoldersThatEitherOfThemMade() {
        List<Transaction> transactions = Stream.of("out/x/a", "out/x/b")
                .map(path -> Tsv.sink(folder.resolve(path))
                        .begin(Connectors.writeContext(Fixtures.SCHEMA))
                        .block())
                .toList();

        transactions.forEach(transaction ->
                transaction.abort(new CancellationException(), List.of()).block());

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCancelWhileBeginningLeavesNothing() {
        CompletableFuture<Void> cancel = new CompletableFuture<>();
        Sink sink =
                Tsv.sink(WatchedStore.watch(folder.resolve("out"), (operation, path, done) -> cancel.complete(null)));

        sink.begin(Connectors.writeContext(Fixtures.SCHEMA))
                .takeUntilOther(Mono.fromFuture(cancel).thenReturn(1))
                .block();

        assertThat(cancel).isDone();
        assertThat(folder).isEmptyDirectory();
    }
}
