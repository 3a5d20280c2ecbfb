package io.reactivedata.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.internal.ExpectedRows;
import io.reactivedata.test.internal.ReadingCases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Files from other writers, which lie outside the project. */
class SharedFilesTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> readsTheCases() throws IOException {
        return ReadingCases.of("parquet", Parquet::source);
    }

    @TestFactory
    Stream<DynamicTest> readsTheFormatsTestFilesAndWritesThemWithTheSameTypes() throws IOException {
        try (Stream<Path> listing = Files.list(ReadingCases.shared("public/parquet-testing"))) {
            List<Path> files = listing.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
            assertThat(files).isNotEmpty();
            return files.stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    private void check(Path file) throws IOException {
        Path expected = Path.of(file.toString().replaceFirst("parquet$", "expected.jsonl.gz"));
        ExpectedRows.assertMatch(expected, Connectors.rows(TestFiles.blocks(TestFiles.source(file), 7)));

        Block original = TestFiles.read(file);
        Block copy = TestFiles.read(TestFiles.write(folder.resolve(file.getFileName()), original));
        ExpectedRows.assertMatch(expected, TestFiles.rows(copy));
        // This file's map has optional keys, which the format does not allow.
        if (!file.endsWith("incorrect_map_schema.parquet")) {
            assertThat(copy.schema()).isEqualTo(original.schema());
        }
    }
}
