package io.reactivedata.r2dbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Job;
import io.reactivedata.Write;
import io.reactivedata.block.Row;
import io.reactivedata.error.TransientException;
import io.reactivedata.r2dbc.Product.Place;
import io.reactivedata.test.postgres.PostgresServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
    private static final int ROWS = 150_000;
    private static final String TOTALS = "SELECT count(*), count(DISTINCT id) FROM t";

    private final Place place = Product.POSTGRES.newPlace();

    /** Restarts the server the first time that a late row passes. */
    private static Dataset<Row> restartingOnce() {
        AtomicBoolean restarted = new AtomicBoolean();
        return Dataset.range(ROWS).filter(row -> {
            if (row.getLong("id") == ROWS - 100 && !restarted.getAndSet(true)) {
                PostgresServer.shared().restart();
            }
            return true;
        });
    }

    @Test
    void aWriteFailsClearlyAndLeavesNothing() {
        place.execute("CREATE TABLE t (id bigint)");
        Write<Row> write = restartingOnce().write(place.database().sink("t"));

        assertThatThrownBy(() -> write.execute().block())
                .isInstanceOf(TransientException.class)
                .hasMessageContaining("shop: t");
        assertThat(place.lines(TOTALS)).containsExactly("0 0");
    }

    @Test
    void aJobWithACheckpointGoesOn(@TempDir Path folder) {
        Job job = Job.of(restartingOnce().write(place.database().sink("t").createTable()))
                .checkpoint(folder)
                .everyRows(40_000);
        assertThatThrownBy(() -> job.execute().block()).isInstanceOf(TransientException.class);
        // The run can fail while the server is still down. This waits for the restart to end.
        synchronized (PostgresServer.shared()) {
            assertThat(place.tables()).doesNotContain("t").anyMatch(name -> name.contains("staged"));
        }

        assertThat(job.execute().block().get(0).rows()).isEqualTo(ROWS);
        assertThat(place.lines(TOTALS)).containsExactly(ROWS + " " + ROWS);
        assertThat(place.tables()).containsExactlyInAnyOrder("t", "reactive_data_commits");
    }

    @Test
    void anUnchangingTableIsReadOn() {
        place.execute("CREATE TABLE t AS SELECT generate_series(0::bigint, " + (ROWS - 1) + ") id");
        try (Engine engine = Engine.builder()
                .blockRows(1000)
                .readRetries(20, Duration.ofMillis(200))
                .build()) {
            List<Long> ids = new ArrayList<>();
            for (Row row : Dataset.read(place.database().source("t").unchanging())
                    .on(engine)
                    .rows()
                    .toIterable(1)) {
                if (ids.isEmpty()) {
                    PostgresServer.shared().restart();
                }
                ids.add(row.getLong("id"));
            }
            assertThat(ids).isEqualTo(LongStream.range(0, ROWS).boxed().toList());
        }
    }
}
