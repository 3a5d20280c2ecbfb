package io.reactivedata.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class SummaryTest {
    @Test
    void showsOperatorsWritesAndTroubledTasksWithControlCharactersSpeltOut() {
        OperatorStats read = new OperatorStats(
                0,
                "read(a\u001b[2J)",
                "read at A.java:3",
                List.of(),
                0,
                1_234_567,
                3 << 20,
                OptionalLong.empty(),
                Duration.ofMillis(1_250),
                Duration.ofMillis(40),
                Duration.ZERO,
                0,
                0,
                0,
                Map.of(TaskStatus.FINISHED, 7L, TaskStatus.WAITING, 1L),
                1);
        OperatorStats write = new OperatorStats(
                1,
                "write(b)",
                "write at A.java:4",
                List.of(0),
                1,
                12,
                96,
                OptionalLong.empty(),
                Duration.ofSeconds(3_725),
                Duration.ZERO,
                Duration.ofMillis(5),
                0,
                0,
                1_536,
                Map.of(),
                0);
        TaskStats retried = new TaskStats(
                0, 3, TaskStatus.FINISHED, 2, 1, 1, false, Duration.ZERO, read.site(), Optional.of("reset\n  in read"));
        RunStats run = new RunStats(
                7,
                "nightly",
                RunStatus.RUNNING,
                Instant.EPOCH,
                Duration.ofSeconds(2),
                Duration.ZERO,
                Optional.empty(),
                2_048,
                List.of(read, write),
                List.of(retried),
                List.of(new WriteStats(1, WriteStats.Outcome.OPEN, 1, 12, 80, List.of())));

        assertThat(run.summary()).isEqualTo("""
                Run 7, nightly: running after 2.0 s, peak memory 2.0 KiB
                # | operator         | from |      rows |   bytes |    time | held: demand | held: memory |   spill | tasks
                - | ---------------- | ---- | --------- | ------- | ------- | ------------ | ------------ | ------- | -----
                0 | read(a\\u001b[2J) |      | 1,234,567 | 3.0 MiB |   1.2 s |        40 ms |         0 ms |         |   7/8
                1 | write(b)         | 0    |        12 |    96 B | 1:02:05 |         0 ms |         5 ms | 1.5 KiB |
                Write #1: open, 12 rows, 80 B in 1 part
                Task 3 of #0 (read at A.java:3): finished in attempt 2, after: reset in read""");
    }
}
