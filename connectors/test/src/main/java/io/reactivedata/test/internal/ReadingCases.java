package io.reactivedata.test.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.reactivedata.connector.Source;
import io.reactivedata.error.DataException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the project's corpus of awkward inputs, which lies outside the repository. Not part of the kit's API.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> cases() throws IOException { return ReadingCases.of("csv", Csv::source); }
 * }</pre>
 */
public final class ReadingCases {
    private ReadingCases() {}

    /** Returns a test for each case of a format, or skips the caller if the corpus is absent. */
    public static Stream<DynamicTest> of(String format, Function<String, Source> source) throws IOException {
        try (Stream<Path> folders = Files.list(shared("cases"))) {
            List<Path> cases = folders.filter(folder -> name(folder).startsWith(format + "-"))
                    .sorted()
                    .toList();
            assertFalse(cases.isEmpty(), "there are no cases for " + format);
            return cases.stream().map(folder -> DynamicTest.dynamicTest(name(folder), () -> run(folder, source)));
        }
    }

    /** Returns a path in the folder that the property {@code shared.dir} names, or skips the caller if it is absent. */
    public static Path shared(String relative) {
        Path path = Path.of(System.getProperty("shared.dir", "../../../shared"), relative);
        assumeTrue(Files.exists(path), () -> path + " is absent");
        return path;
    }

    private static void run(Path folder, Function<String, Source> format) throws IOException {
        Source source = format.apply(folder.resolve("input").toString());
        if (Files.exists(folder.resolve("error.txt"))) {
            String message = String.valueOf(assertThrows(DataException.class, () -> Connectors.rows(source))
                    .getMessage());
            for (String line : Files.readAllLines(folder.resolve("error.txt"))) {
                assertTrue(message.contains(line.strip()), () -> "'" + line + "' is not in: " + message);
            }
        } else {
            Path plain = folder.resolve("expected.jsonl");
            ExpectedRows.assertMatch(
                    Files.exists(plain) ? plain : folder.resolve("expected.jsonl.gz"), Connectors.rows(source));
        }
    }

    private static String name(Path folder) {
        return String.valueOf(folder.getFileName());
    }
}
