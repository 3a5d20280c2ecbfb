package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.Rejects;
import io.reactivedata.expr.Expressions;
import io.reactivedata.testing.DurableSink;
import io.reactivedata.testing.LogSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class WindowTest extends EngineFixture {
    private static final Tumbling MINUTES = Tumbling.of("time", Duration.ofMinutes(1));

    private final LogSource log = new LogSource(0);
    private final DurableSink sink = new DurableSink("sink");
    private final DurableSink late = new DurableSink("late");

    @TempDir
    Path folder;

    record Event(long id, @Nullable Instant time, String key) {}

    /** Makes an event of each id, at a second that a function gives, or without a time if that is the least long. */
    private Dataset<Event> events(Dataset<Row> ids, LongUnaryOperator second) {
        return ids.as(Long.class).map(Event.class, id -> {
            long at = second.applyAsLong(id);
            return new Event(id, at == Long.MIN_VALUE ? null : Instant.ofEpochSecond(at), "k" + id % 2);
        });
    }

    private Job counting(Tumbling windows, Dataset<Event> events) {
        return Job.of(events.on(engine())
                        .groupBy(windows)
                        .aggregate(Expressions.count().as("n"))
                        .onBadRows(Rejects.to(late))
                        .write(sink))
                .every(Duration.ofDays(1));
    }

    /** Returns each window as its first second and its count. */
    private List<String> counts() {
        return sink.committed.stream()
                .map(row -> ((Instant) row.get("window_start")).getEpochSecond() + ":" + row.get("n"))
                .toList();
    }

    private static List<Long> rowsByEpoch(Job job) {
        return Waits.list(job.epochs().map(epoch -> epoch.writes().get(0).rows()));
    }

    @Test
    void boundedRowsAreNeverLateAndTimesBefore1970RoundDown() {
        Waits.get(counting(MINUTES, events(Dataset.range(150), id -> 89 - id)).execute());

        assertThat(counts()).containsExactlyInAnyOrder("-60:60", "0:60", "60:30");
        assertThat(sink.committed.get(0).schema().names()).containsExactly("window_start", "window_end", "n");
    }

    @Test
    void aWindowIsEmittedOnceByTheEpochThatPassesItsEndAndTheLateness() {
        log.append(150).end();
        Job job = counting(MINUTES.allowLateness(Duration.ofSeconds(20)), events(Dataset.read(log), id -> id));

        assertThat(rowsByEpoch(job.everyRows(40))).containsExactly(0L, 0L, 1L, 1L, 1L);
        assertThat(counts()).containsExactly("0:60", "60:60", "120:30");
    }

    @Test
    void lateRowsAndRowsWithoutATimeAreSetAsideWhole() {
        log.append(100).end();
        Map<Long, Long> odd = Map.of(65L, 5L, 90L, 6L, 91L, Long.MIN_VALUE);

        Waits.get(counting(MINUTES, events(Dataset.read(log), id -> odd.getOrDefault(id, id)))
                .everyRows(40)
                .execute());

        assertThat(counts()).containsExactly("0:61", "60:37");
        assertThat(late.committed)
                .extracting(row -> row.getString("raw").substring(0, 6))
                .containsExactlyInAnyOrder("{id=90", "{id=91");
    }

    @Test
    void aLateRowFailsARunWithoutRejects() {
        log.append(80).end();
        Dataset<Row> windows = events(Dataset.read(log), id -> id == 75 ? 1 : id)
                .on(engine())
                .groupBy(MINUTES)
                .aggregate(Expressions.count());

        assertThat(failureOf(Job.of(windows.write(sink)).everyRows(10).execute()))
                .hasMessageContainingAll("1970-01-01T00:00:01Z is late", "onBadRows", "WindowTest.java");
    }

    @Test
    void windowsWaitForTheSlowestLaneUntilItIsIdle() {
        for (boolean patient : List.of(true, false)) {
            sink.committed.clear();
            LogSource fast = new LogSource(0);
            LogSource slow = new LogSource(1000).append(10).end();
            Tumbling windows = MINUTES.idleAfter(patient ? Duration.ofDays(1) : Duration.ZERO);
            Job job = counting(
                    windows, events(Dataset.read(slow).union(Dataset.read(fast)), id -> id >= 1000 ? 0 : id + 55));

            List<Long> emitted = Waits.list(job.everyRows(10)
                    .epochs()
                    .doOnNext(epoch -> Optional.of(fast)
                            .filter(first -> epoch.number() == 0)
                            .ifPresent(first -> first.append(10).end()))
                    .map(epoch -> epoch.writes().get(0).rows()));

            assertThat(emitted).isEqualTo(patient ? List.of(0L, 0L, 2L) : List.of(0L, 1L, 1L));
            assertThat(counts()).containsExactlyInAnyOrder("0:15", "60:5");
        }
    }

    @Test
    void aStopEmitsTheOpenWindowsUnlessACheckpointKeepsThem() {
        log.append(30);
        Mono<?> whenRead = Mono.fromRunnable(() -> Waits.until(() -> log.acknowledged.get() == 30))
                .subscribeOn(Schedulers.boundedElastic());
        Job job = counting(MINUTES, events(Dataset.read(log), id -> id)).everyRows(30);

        assertThat(rowsByEpoch(job.checkpoint(folder).stopOn(whenRead))).containsExactly(0L);
        log.acknowledged.set(0);
        assertThat(rowsByEpoch(job.stopOn(whenRead))).containsExactly(0L, 1L);
    }

    private Dataset<Row> summarized(Dataset<Row> ids) {
        return events(ids, id -> id + id * 7 % 13)
                .on(engine())
                .groupBy(MINUTES.allowLateness(Duration.ofSeconds(13)), "key")
                .aggregate(
                        Expressions.count(),
                        Expressions.sum("id"),
                        Expressions.avg("id"),
                        Expressions.min("time"),
                        Expressions.countDistinct("id"),
                        Expressions.quantile("id", 0.5),
                        Expressions.first("id"));
    }

    @RepeatedTest(6)
    void windowsSurviveCrashesBetweenTheCommits(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        DurableSink other = new DurableSink("other");
        Dataset<Row> windows = summarized(Dataset.read(log));
        Job job = Job.of(windows.write(sink), windows.write(other))
                .checkpoint(folder)
                .every(Duration.ofMillis(20));
        for (int crash = 0; crash < 8; crash++) {
            log.append(50).batch = 1 + random.nextInt(30);
            DurableSink failing = random.nextBoolean() ? sink : other;
            failing.refusesCommits = true;
            assertThat(failureOf(job.everyRows(1 + random.nextInt(90)).execute()))
                    .isInstanceOf(CommitException.class);
            failing.refusesCommits = false;
        }
        log.end();

        Waits.get(job.execute());

        List<Row> expected = Waits.list(summarized(Dataset.range(400)).rows());
        assertThat(sink.committed).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(other.committed).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** The file is what format 1 wrote after 30 rows. Never write it anew. */
    @Test
    void windowsOfFormat1Resume() throws IOException {
        Job job = Job.of(summarized(Dataset.read(log)).write(sink))
                .checkpoint(folder)
                .everyRows(30);
        try (InputStream sample = getClass().getResourceAsStream("window-checkpoint-1.log")) {
            Files.copy(sample, folder.resolve("checkpoint.log"));
        }
        log.append(100).end();

        Waits.get(job.execute());

        assertThat(sink.committed)
                .containsExactlyInAnyOrderElementsOf(
                        Waits.list(summarized(Dataset.range(100)).rows()));
    }

    @Test
    void aColumnThatIsNoTimeIsRefused() {
        assertThat(failureOf(Dataset.range(1)
                        .groupBy(Tumbling.of("id", Duration.ofHours(1)))
                        .aggregate(Expressions.count())
                        .schema()))
                .hasMessageContaining("it is long, not an instant or timestamp");
    }
}
