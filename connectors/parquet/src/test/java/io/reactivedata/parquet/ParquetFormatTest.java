package io.reactivedata.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Row;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.error.SchemaException;
import io.reactivedata.test.FormatContract;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ParquetFormatTest extends FormatContract {
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    @TempDir
    Path folder;

    @Override
    protected DataFormat format() {
        return Parquet.format();
    }

    @Test
    void anotherReaderFindsEveryRowInSmallRowGroups() throws IOException, SQLException {
        Path file = Files.write(folder.resolve("items.parquet"), bytesOf(items(200_000)));
        String query = "select count(*), sum(id), (select max(row_group_id) from parquet_metadata('%s')) from '%s'";

        try (var duck = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet found = duck.createStatement().executeQuery(query.formatted(file, file))) {
            assertThat(found.next()).isTrue();
            assertThat(found.getLong(1)).isEqualTo(200_000);
            assertThat(found.getLong(2)).isEqualTo(199_999L * 100_000);
            assertThat(found.getLong(3)).isGreaterThan(1);
        }
    }

    @Test
    void anEmptyDatasetKeepsItsSchema() {
        Mono<ByteBuffer> bytes = Mono.just(ByteBuffer.wrap(bytesOf(items(0))));

        assertThat(Dataset.decode(format(), bytes).schema().block().names()).containsExactly("id", "label");
    }

    @Test
    void aFileWithoutItsEndIsTheSendersFault() {
        byte[] whole = bytesOf(items(10));

        assertThat(badInput(Arrays.copyOf(whole, whole.length - 1))).hasMessageContaining("cut short");
    }

    @Test
    void theTemporaryFileGoesHoweverTheRunEnds() {
        assumeTrue(Files.isDirectory(OPEN_FILES), "Open files are listed only on Linux");
        Mono<ByteBuffer> bytes = Mono.just(ByteBuffer.wrap(bytesOf(items(100_000))));
        try (Engine engine = Engine.builder().spillFolder(folder).build()) {
            Function<Publisher<ByteBuffer>, Dataset<Row>> upload =
                    sent -> Dataset.decode(format(), sent).on(engine);

            assertThat(upload.apply(bytes)
                            .blocks()
                            .map(block -> temporaryFiles())
                            .blockLast())
                    .isOne();
            assertThat(temporaryFiles()).isZero();

            assertThatThrownBy(
                            () -> upload.apply(bytes).select("missing").count().block())
                    .isInstanceOf(SchemaException.class);
            assertThat(temporaryFiles()).isZero();

            upload.apply(bytes).rows().blockFirst();
            awaitTemporaryFiles(0);

            Disposable stalled =
                    upload.apply(bytes.concatWith(Mono.never())).count().subscribe();
            awaitTemporaryFiles(1);
            stalled.dispose();
            awaitTemporaryFiles(0);
        }
        assertThat(folder).isEmptyDirectory();
    }

    private void awaitTemporaryFiles(long count) {
        Flux.interval(Duration.ofMillis(5))
                .filter(tick -> temporaryFiles() == count)
                .blockFirst(Duration.ofMinutes(1));
    }

    private long temporaryFiles() {
        return Stream.of(OPEN_FILES.toFile().listFiles())
                .filter(open -> isInFolder(open.toPath()))
                .count();
    }

    private boolean isInFolder(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(folder);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
