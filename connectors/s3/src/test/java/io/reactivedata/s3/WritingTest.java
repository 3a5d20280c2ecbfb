package io.reactivedata.s3;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.s3.Bucket.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.files.SaveMode;
import io.reactivedata.json.Json;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.test.Connectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

class WritingTest {
    private final Bucket bucket = new Bucket();

    @TempDir
    Path local;

    @Test
    void duckDbReadsAFileOfSeveralParts() throws Exception {
        int count = 1_300_000;
        Dataset.range(count)
                .withColumn("spread", col("id").times(6_364_136_223_846L))
                .write(Parquet.sink(bucket.uri("big.parquet"))
                        .connection("test", Bucket.DIRECT)
                        .singleFile())
                .execute()
                .block();

        Path copy = Files.write(local.resolve("big.parquet"), bucket.get("big.parquet"));

        assertThat(Files.size(copy)).isGreaterThan(8 << 20);
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement();
                ResultSet found = sql.executeQuery(
                        "select count(distinct id) from '" + copy + "' where spread = id * 6364136223846")) {
            found.next();
            assertThat(found.getLong(1)).isEqualTo(count);
        }
        assertThat(Dataset.read(Parquet.source(bucket.uri("big.parquet")).connection("test", Bucket.DIRECT))
                        .filter(col("spread").eq(col("id").times(6_364_136_223_846L)))
                        .count()
                        .block())
                .isEqualTo(count);
        bucket.assertHoldsOnlyData();
    }

    @Test
    void partitionValuesOfAnyTextComeBack() {
        Schema schema = Schema.of("id", DataType.LONG).and("city", DataType.STRING);
        List<Row> rows = List.of(Row.of(schema, 1L, "São Vale"), Row.of(schema, 2L, "a+b/../%"));

        Connectors.write(
                Json.sink(bucket.uri("my data"))
                        .connection("test", Bucket.DIRECT)
                        .partitionBy("city"),
                Block.ofRows(schema, rows));

        assertThat(Connectors.rows(Json.source(bucket.uri("my data")).connection("test", Bucket.DIRECT)))
                .isEqualTo(rows);
    }

    @Test
    void eachModeDoesWhatItDoesOnDisk() {
        write(SaveMode.FAIL_IF_EXISTS, 1, 2);
        assertThatThrownBy(() -> write(SaveMode.FAIL_IF_EXISTS, 3)).hasMessageContaining("already holds data");
        write(SaveMode.IGNORE, 3);
        write(SaveMode.APPEND, 4);
        assertThat(bucket.ids("out")).containsExactly(1L, 2L, 4L);
        write(SaveMode.OVERWRITE_PARTITIONS, 6);
        assertThat(bucket.ids("out")).containsExactly(1L, 6L);
        write(SaveMode.OVERWRITE, 8);
        assertThat(bucket.ids("out")).containsExactly(8L);
        bucket.put("out/notes.txt", "keep");
        assertThatThrownBy(() -> write(SaveMode.OVERWRITE, 9)).hasMessageContaining("notes.txt");
        bucket.assertHoldsOnlyData();
    }

    private void write(SaveMode mode, long... ids) {
        Connectors.write(bucket.sink("out", mode).partitionBy("side"), rows(ids));
    }

    @Test
    void aFolderThatIsRewrittenFromItselfKeepsWhatWasNotRead() {
        write(SaveMode.APPEND, 1, 2);

        Dataset.read(bucket.source("out"))
                .filter(col("side").eq(0))
                .withColumn("id", col("id").plus(10))
                .write(bucket.sink("out", SaveMode.OVERWRITE).partitionBy("side"))
                .execute()
                .block();

        assertThat(bucket.ids("out")).containsExactly(1L, 12L);
    }

    @Test
    void uploadsStayIncompleteUntilTheCommitAndALoserAbortsThem() {
        Transaction late = bucket.sink("out", SaveMode.OVERWRITE)
                .begin(Connectors.writeContext(Bucket.SCHEMA))
                .block();
        List<WriteResult> parts = Connectors.stage(late, rows(1));
        assertThat(bucket.uploads())
                .extracting(upload -> bucket.uri(upload.key()))
                .containsExactly(parts.get(0).location());

        Connectors.write(bucket.sink("out", SaveMode.OVERWRITE), rows(2));

        assertThatThrownBy(late.commit(parts)::block)
                .isInstanceOf(CommitRefusedException.class)
                .hasMessageContaining("conflict");
        assertThat(bucket.ids("out")).containsExactly(2L);
        bucket.assertHoldsOnlyData();
    }

    @Test
    void laterEpochsAddToAnOverwriteAndARepeatedOneDoesNothing() {
        Connectors.write(bucket.sink("out", SaveMode.APPEND), rows(-1));

        for (long epoch : new long[] {0, 1, 1, 0}) {
            WriteContext context = new WriteContext("stream", 0, epoch, Bucket.SCHEMA, List.of());
            bucket.sink("out", SaveMode.OVERWRITE)
                    .resume(context, List.of())
                    .blockOptional()
                    .ifPresent(transaction -> transaction
                            .commit(Connectors.stage(transaction, rows(epoch)))
                            .block());
        }

        assertThat(bucket.ids("out")).containsExactly(0L, 1L);
        bucket.assertHoldsOnlyData();
    }

    record Event(long id) {}

    @Test
    void aStreamIsVisibleAfterEachEpoch() {
        Sinks.Many<Event> events = Sinks.many().unicast().onBackpressureBuffer();
        events.tryEmitNext(new Event(0)).orThrow();

        List<Integer> visible = Job.of(
                        Dataset.stream(Event.class, events.asFlux()).write(bucket.sink("out", SaveMode.FAIL_IF_EXISTS)))
                .everyRows(1)
                .epochs()
                .publishOn(Schedulers.boundedElastic())
                .map(epoch -> bucket.ids("out").size())
                .doOnNext(count ->
                        (count < 3 ? events.tryEmitNext(new Event(count)) : events.tryEmitComplete()).orThrow())
                .collectList()
                .block();

        assertThat(visible).containsExactly(1, 2, 3);
        bucket.assertHoldsOnlyData();
    }

    @Test
    void aCheckpointNoticesThatItsUploadWasAborted() {
        WriteContext context = Connectors.writeContext(Bucket.SCHEMA);
        ResumableTransaction first =
                bucket.sink("out", SaveMode.APPEND).resume(context, List.of()).block();
        List<WriteResult> claimed = Connectors.stage(first, rows(1));
        first.suspend(claimed).block();
        MultipartUpload upload = bucket.uploads().get(0);

        Bucket.SERVER
                .client()
                .abortMultipartUpload(
                        abort -> abort.bucket(bucket.name).key(upload.key()).uploadId(upload.uploadId()))
                .join();

        assertThatThrownBy(bucket.sink("out", SaveMode.APPEND).resume(context, claimed)::block)
                .hasMessageContainingAll("missing", "Discard the checkpoint");
    }

    @Test
    void aKeyThatS3WouldRefuseFailsBeforeTheCommit() {
        assertThatThrownBy(() -> Bucket.DIRECT
                        .store()
                        .stage(bucket.uri("0.staged"), bucket.uri("é".repeat(513)))
                        .block())
                .hasMessageContaining("1024 bytes");
    }
}
