package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What a checkpoint refuses, and what it puts up with. */
class CheckpointFitTest extends CheckpointFixture {
    /** A source that guesses the type of one more column, as a reader of text would. */
    private record Guessing(DataType guess, String version) implements Source {
        @Override
        public Mono<Table> open(OpenRequest request) {
            DataType type = request.expectedType().apply("text").orElse(guess);
            Schema schema = Schema.of("id", DataType.LONG).and("text", type);
            ProbeSource rows = ProbeSource.of(1, 500);
            return Mono.just(new Table() {
                @Override
                public Schema schema() {
                    return schema;
                }

                @Override
                public Mono<List<ReadTask>> scan(ScanRequest scan) {
                    return rows.scan(scan);
                }

                @Override
                public List<InputVersion> inputVersions() {
                    return List.of(new InputVersion("/in/a.csv", 10, version));
                }
            });
        }

        @Override
        public String toString() {
            return "guessing";
        }
    }

    private String refusalOf(Job job) {
        failingId = -1;
        Throwable refusal = failureOf(inEngine(job.execute()));
        assertThat(refusal).isInstanceOf(CheckpointException.class);
        return refusal.getMessage();
    }

    private Path journal() {
        return folder.resolve("checkpoint.log");
    }

    @Test
    void aChangedStepIsNamedAndNothingIsLost() {
        Function<Long, Job> job = least ->
                job(worked(Dataset.range(500)).filter(col("id").ge(least)).write(sink));
        crashAt(350, job.apply(0L));

        assertThat(refusalOf(job.apply(77L))).contains("plan has changed", "step 3", "77", "discardCheckpoint");

        finish(job.apply(0L));
        assertThat(calls).hasSize(200);
        assertThat(sink.ids()).isEqualTo(range(0, 500));
    }

    @Test
    void concurrencyIsNoPartOfThePlan() {
        crashAt(350, job(worked(Dataset.range(500)).concurrency(1).write(sink)));

        finish(job(worked(Dataset.range(500)).concurrency(3).write(sink)));

        assertThat(calls).hasSize(200);
    }

    @Test
    void aJobThatRecordedNothingMayChange() {
        crashAt(5, job(ProbeSource.of(1, 500)));

        finish(job(Dataset.range(3).write(sink)));

        assertThat(sink.ids()).isEqualTo(range(0, 3));
    }

    @Test
    void aChangedInputIsNamed() {
        crashAt(350, job(new Guessing(DataType.STRING, "v1")));

        assertThat(refusalOf(job(new Guessing(DataType.STRING, "v2")))).contains("/in/a.csv was changed");
    }

    @Test
    void aFinishedJobDoesNotPassOverNewInputInSilence() {
        finish(job(new Guessing(DataType.STRING, "v1")));

        assertThat(refusalOf(job(new Guessing(DataType.STRING, "v2")))).contains("has finished", "/in/a.csv");
    }

    @Test
    void theFirstGuessOfTheSchemaHolds() {
        crashAt(350, job(new Guessing(DataType.STRING, "v1")));

        finish(job(new Guessing(DataType.INT, "v1")));

        assertThat(sink.committed)
                .hasSize(500)
                .last()
                .extracting(row -> row.get("text"))
                .isEqualTo("row 499");
    }

    @Test
    void anotherCutIntoTasksIsRefused() {
        crashAt(350, job(ProbeSource.of(5, 100)));

        assertThat(refusalOf(job(ProbeSource.of(4, 125)))).contains("probe is not cut into the same tasks");
    }

    @Test
    void whatCannotOutliveTheProcessIsRefusedBeforeItRuns() {
        assertThat(refusalOf(job(Dataset.range(5).write(new MemorySink())))).contains("memory", "ResumableSink");
        assertThat(refusalOf(job(Dataset.from(Long.class, Flux.just(1L)).write(sink))))
                .contains("only once");
    }

    @Test
    void twoRunsCannotShareACheckpoint() {
        CountDownLatch gate = new CountDownLatch(1);
        ProbeSource held = ProbeSource.of(1, 20).with((task, first) -> Waits.pass(gate));
        CompletableFuture<List<WriteSummary>> first =
                inEngine(job(held).execute()).toFuture();
        Waits.until(() -> held.started.get() == 1);

        assertThat(refusalOf(job(ProbeSource.of(1, 20)))).contains("another run is using it");

        gate.countDown();
        assertThat(first.join().get(0).rows()).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 40})
    void aTornLastRecordCostsOneSlice(int lostBytes) throws IOException {
        Job job = job(ProbeSource.of(1, 500));
        crashAt(350, job);
        byte[] whole = Files.readAllBytes(journal());
        Files.write(journal(), Arrays.copyOf(whole, whole.length - lostBytes));

        crashAt(450, job);
        finish(job);

        assertThat(calls).hasSize(100);
        assertThat(sink.ids()).isEqualTo(range(0, 500));
    }

    @Test
    void damageBeforeTheLastRecordIsRefused() throws IOException {
        Job job = job(ProbeSource.of(1, 500));
        crashAt(350, job);
        Files.writeString(journal(), Files.readString(journal()).replaceFirst("\"rows\":100", "\"rows\":101"));

        assertThat(refusalOf(job)).contains("line 2 is damaged");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        String header = "{\"version\":2}";
        CRC32C checksum = new CRC32C();
        checksum.update(header.getBytes(UTF_8));
        Files.writeString(journal(), HexFormat.of().toHexDigits((int) checksum.getValue()) + " " + header + "\n");

        assertThat(refusalOf(job(ProbeSource.of(1, 5)))).contains("version 2", "newer");
    }

    /** The file is what format 1 wrote. It must resume in every later release, so never write it anew. */
    @Test
    void aCheckpointOfFormat1Resumes() throws IOException {
        Job job = job(worked(Dataset.range(250)).write(sink));
        try (InputStream sample = getClass().getResourceAsStream("checkpoint-1.log")) {
            Files.copy(sample, journal());
        }
        Matcher parts = Pattern.compile("\"location\":\"([^\"]+)\"").matcher(Files.readString(journal()));
        parts.results().forEach(part -> sink.staged.put(part.group(1), List.of()));

        assertThat(finish(job).get(0).rows()).isEqualTo(250);
        assertThat(sink.ids()).isEqualTo(range(100, 250));
    }
}
