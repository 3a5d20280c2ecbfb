package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
    @TempDir
    Path folder;

    @Test
    void readsEachFileAsARowWithItsPartitions() throws IOException {
        Files.write(Files.createDirectory(folder.resolve("n=7")).resolve("a.bin"), new byte[] {1, 2});
        Files.write(folder.resolve("_SUCCESS"), new byte[] {3});
        Table table =
                WholeFiles.source(folder.toString()).open(OpenRequest.PLAIN).block();
        List<ReadTask> tasks = table.scan(ScanRequest.of(table.schema())).block();

        assertThat(tasks).hasSize(1);
        assertThat(tasks.get(0).read(null).blockLast().row(0))
                .isEqualTo(Row.of(table.schema(), folder + "/n=7/a.bin", new byte[] {1, 2}, 7L));
    }
}
