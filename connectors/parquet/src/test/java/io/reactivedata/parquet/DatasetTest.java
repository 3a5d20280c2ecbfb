package io.reactivedata.parquet;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.block.Block;
import io.reactivedata.test.Connectors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The source and sink under the engine. */
class DatasetTest {
    @TempDir
    Path folder;

    @Test
    void aFilteredAndPartitionedCopyHasTheRowsThatDuckDbSelects() throws SQLException {
        Path input = folder.resolve("in.parquet");
        Path output = folder.resolve("out");
        Peers.duckDb(
                "COPY (SELECT i AS id, i % 3 AS part, [i, NULL] AS pair, 'note ' || i % 100 AS note FROM range(50000) t(i)) TO "
                        + Peers.quoted(input) + " (ROW_GROUP_SIZE 8192)");

        Dataset.read(TestFiles.source(input))
                .filter(col("id").ge(20_000))
                .write(Parquet.sink(output.toString()).partitionBy("part").rowGroupRows(3000))
                .execute()
                .block();

        String columns = "SELECT id, part, pair::VARCHAR, note FROM ";
        assertThat(Peers.duckDb(columns + Peers.quoted(output.resolve("*/*.parquet")) + " ORDER BY id"))
                .isEqualTo(Peers.duckDb(columns + Peers.quoted(input) + " WHERE id >= 20000"));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 2000})
    void aHundredFilesGiveAsManyBlocksAsAskedForInOrder(int parallelism) {
        Dataset.range(10_000)
                .write(Parquet.sink(folder.toString()).maxRowsPerFile(100))
                .execute()
                .block();

        List<Block> blocks = Dataset.read(TestFiles.source(folder), parallelism)
                .blocks()
                .collectList()
                .block();

        assertThat(blocks).hasSize(parallelism);
        assertThat(Connectors.rows(blocks).stream()
                        .map(row -> row.getLong("id"))
                        .toList())
                .isEqualTo(LongStream.range(0, 10_000).boxed().toList());
    }
}
