package io.reactivedata.examples.streametl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.block.Row;
import io.reactivedata.kafka.KafkaCluster;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.r2dbc.Database;
import io.reactivedata.test.kafka.KafkaServer;
import io.reactivedata.test.postgres.PostgresServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Kills a job that streams from Kafka into two kinds of sink, which gives it no chance to clean up. */
class KillTest {
    private static final String TOPIC = "killed";
    private static final int KILLS = 10;
    private static final int EVENTS_PER_RUN = 6000;

    @TempDir
    Path folder;

    /** Commits small epochs, so that a kill is likely to meet a commit. It stops gracefully when its input ends. */
    static final class Victim {
        public static void main(String[] args) {
            Path folder = Path.of(args[0]);
            Dataset<Row> events = Dataset.read(
                    KafkaCluster.at("events", args[1]).source(TOPIC).schema(Events.SCHEMA));
            Job.of(
                            events.write(Parquet.sink(folder.resolve("lake").toString())
                                    .partitionBy("page")),
                            events.write(
                                    Database.at("shop", args[2]).sink("events").createTable()))
                    .checkpoint(folder.resolve("checkpoint"))
                    .every(Duration.ofMillis(10))
                    .everyRows(100)
                    .stopOn(Mono.fromCallable(System.in::read).subscribeOn(Schedulers.boundedElastic()))
                    .epochs()
                    .doOnNext(epoch -> System.out.println(epoch.number()))
                    .blockLast();
        }
    }

    @Test
    void eachEventLandsOnceInParquetAndPostgresAfterTenKills() throws Exception {
        KafkaServer broker = KafkaServer.shared();
        broker.createTopic(TOPIC, 4);
        Events events = new Events(broker.address(), TOPIC);
        PostgresServer postgres = PostgresServer.shared();
        String database = postgres.newDatabase();
        long all = (KILLS + 1L) * EVENTS_PER_RUN;
        Random random = new Random(8);

        try (Connection table = postgres.connect(database);
                Connection lake = DriverManager.getConnection("jdbc:duckdb:")) {
            for (int run = 0; run <= KILLS; run++) {
                events.sendUpTo((run + 1L) * EVENTS_PER_RUN);
                Process victim = start(broker.address(), postgres.r2dbcUrl(database));
                try {
                    BufferedReader epochs = victim.inputReader(UTF_8);
                    assertThat(epochs.readLine())
                            .as("the first epoch of run %d", run)
                            .isNotNull();
                    if (run < KILLS) {
                        LockSupport.parkNanos(random.nextInt(150_000_000));
                        continue;
                    }
                    while (ids(table, "events").size() < all) {
                        assertThat(epochs.readLine()).isNotNull();
                    }
                    victim.getOutputStream().close();
                    assertThat(victim.waitFor()).isZero();
                } finally {
                    victim.destroyForcibly().waitFor();
                }
            }

            List<Long> expected = LongStream.range(0, all).boxed().toList();
            assertThat(ids(table, "events")).isEqualTo(expected);
            String files = folder.resolve("lake/*/*.parquet").toString().replace("'", "''");
            assertThat(ids(lake, "read_parquet('" + files + "')")).isEqualTo(expected);
        }
    }

    private Process start(String broker, String database) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        folder.toString(),
                        broker,
                        database)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static List<Long> ids(Connection db, String table) throws SQLException {
        List<Long> ids = new ArrayList<>();
        try (Statement sql = db.createStatement();
                ResultSet rows = sql.executeQuery("SELECT id FROM " + table + " ORDER BY id")) {
            while (rows.next()) {
                ids.add(rows.getLong(1));
            }
        }
        return ids;
    }
}
