package io.reactivedata.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Snapshot;
import io.reactivedata.block.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    @TempDir
    Path folder;

    @Test
    void anyPieceOfAFileWithQuotedLineBreaksIsRebuiltByALaterRun() throws IOException {
        List<String> notes = IntStream.range(0, 100_000)
                .mapToObj(id -> "line\n" + id + ",and another")
                .toList();
        Path file = Files.writeString(
                folder.resolve("notes.csv"),
                notes.stream().map(note -> "1,\"" + note + "\"\n").collect(Collectors.joining("", "n,note\n", "")));
        Path spill = folder.resolve("spill");
        try (Engine engine = Engine.builder().memoryBudget(1).spillFolder(spill).build();
                Snapshot<Row> snapshot = Dataset.read(Csv.source(file.toString()), 4)
                        .on(engine)
                        .materialize()
                        .block();
                Stream<Path> files = Files.list(spill)) {
            List<Path> pieces =
                    files.filter(each -> each.toString().endsWith(".snapshot")).toList();
            assertThat(pieces).hasSizeGreaterThan(1);

            for (Path piece : pieces) {
                Files.delete(piece);

                assertThat(snapshot.rows()
                                .map(row -> row.getString("note"))
                                .collectList()
                                .block())
                        .isEqualTo(notes);
            }
        }
    }
}
