package io.reactivedata.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WholeFilesTest extends SourceContract {
    @Override
    protected Block sample() {
        Schema schema = Schema.of("path", DataType.STRING).and("bytes", DataType.BINARY);
        return Block.ofRows(
                schema,
                IntStream.range(0, 5)
                        .mapToObj(i -> Row.of(
                                schema,
                                folder() + "/" + i + ".bin",
                                "x".repeat(i).getBytes(UTF_8)))
                        .toList());
    }

    @Override
    protected WholeFiles sourceOf(Block rows) throws IOException {
        for (Row row : Connectors.rows(List.of(rows))) {
            Files.write(Path.of(row.getString("path")), row.getBytes("bytes"));
        }
        return WholeFiles.source(folder().toString());
    }

    @Test
    void aFileOverTheLimitIsRefusedOnlyIfItsBytesAreRead() throws IOException {
        Table table = Connectors.open(sourceOf(sample()).maxFileBytes(3));
        ScanRequest paths = ScanRequest.of(table.schema().select(List.of("path")));

        assertThat(Connectors.blocks(Connectors.scan(table, paths), 10)).hasSize(5);
        assertThatThrownBy(() -> Connectors.rows(table))
                .isInstanceOf(ReadException.class)
                .hasMessageContainingAll("4.bin", "maxFileBytes");
    }
}
