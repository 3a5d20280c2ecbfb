package io.reactivedata.files;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.files.Fixtures.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.Sink;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** File sources and sinks as the engine drives them. */
class DatasetTest {
    @TempDir
    Path folder;

    private Tsv.Writer overwrite() {
        return Tsv.sink(folder).partitionBy("key").mode(SaveMode.OVERWRITE);
    }

    private Dataset<Row> prepared() {
        Connectors.write(overwrite(), Fixtures.rows(1, "a", "a", "b"));
        return Dataset.read(Tsv.source(folder));
    }

    @Test
    void filesFollowTheDataAndNotTheBlocks() {
        List<WriteResult> parts = Dataset.range(25_000, 500)
                .write(Tsv.sink(folder).maxRowsPerFile(10_000))
                .results()
                .collectList()
                .block();

        assertThat(parts).extracting(WriteResult::rows).containsExactly(10_000L, 10_000L, 5_000L);
        assertThat(ids(folder)).isEqualTo(Fixtures.range(0, 25_000));
    }

    @Test
    void oneLargeBlockIsCutToTheTargetSize() {
        List<WriteResult> parts = Dataset.range(20_000, 1)
                .write(Tsv.sink(folder).targetFileBytes(8_000))
                .results()
                .collectList()
                .block();

        assertThat(parts).allMatch(part -> part.bytes() <= 12_000);
        assertThat(ids(folder)).isEqualTo(Fixtures.range(0, 20_000));
    }

    @Test
    void aFilterPrunesPartitionsBeforeTheirFilesAreOpened() throws IOException {
        Dataset<Row> data = prepared();
        Files.writeString(folder.resolve("key=a/damaged.tsv"), "damaged");

        assertThat(data.filter(col("key").eq("b")).count().block()).isEqualTo(1);
    }

    @Test
    void aFolderIsRewrittenFromItself() {
        Dataset<Row> data = prepared();

        data.filter(col("id").ne(2)).write(overwrite()).execute().block();
        assertThat(ids(folder)).containsExactly(1L, 3L);

        data.filter(col("key").eq("b"))
                .withColumn("id", col("id").plus(10))
                .write(overwrite())
                .execute()
                .block();
        assertThat(ids(folder)).containsExactly(1L, 13L);
    }

    @Test
    void aRewriteDropsAPartitionThatItReadOnlyWithTheOption() {
        Dataset<Row> onlyB = prepared().filter(row -> "b".equals(row.getString("key")));

        assertThatThrownBy(() -> onlyB.write(overwrite()).execute().block())
                .hasMessageContainingAll("key=a", "allowDroppingPartitions");
        onlyB.write(overwrite().mode(SaveMode.OVERWRITE_PARTITIONS)).execute().block();
        assertThat(ids(folder)).containsExactly(1L, 2L, 3L);

        onlyB.write(overwrite().allowDroppingPartitions()).execute().block();
        assertThat(ids(folder)).containsExactly(3L);
    }

    @Test
    void aRewriteThatDropsAColumnIsRefused() {
        Dataset<Row> data = prepared();
        Sink sink = Tsv.sink(folder).mode(SaveMode.OVERWRITE);

        assertThatThrownBy(() -> data.select("id").write(sink).execute().block())
                .hasMessageContaining("allowDroppingColumns");
    }

    @Test
    void aFailedRunLeavesNoneOfItsSinksFolders() {
        Dataset<Row> failing = Dataset.range(50_000, 10).filter(row -> 1 / (40_000 - row.getLong("id")) > -5);
        Job job = Job.of(
                failing.write(Tsv.sink(folder.resolve("out/a")).maxRowsPerFile(5000)),
                failing.write(Tsv.sink(folder.resolve("out/b/one.tsv")).singleFile()));

        assertThatThrownBy(() -> job.execute().block()).hasRootCauseInstanceOf(ArithmeticException.class);
        assertThat(folder).isEmptyDirectory();
    }
}
