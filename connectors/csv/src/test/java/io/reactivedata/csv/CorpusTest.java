package io.reactivedata.csv;

import static io.reactivedata.test.internal.ReadingCases.shared;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.internal.ReadingCases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.json.JsonMapper;

/** The shared corpus: reading cases, csv-spectrum, and facts about real files. */
class CorpusTest {
    private static final Pattern FACT = Pattern.compile("(\\w+)(?:\\((.*)\\))?");
    private static final Pattern CONDITION = Pattern.compile("(.*) (=|contains|starts with) (.*)");

    @TestFactory
    Stream<DynamicTest> readingCases() throws IOException {
        return ReadingCases.of("csv", Csv::source);
    }

    @TestFactory
    Stream<DynamicTest> readingCasesInSmallPieces() throws IOException {
        return ReadingCases.of("csv", path -> Csv.source(path).pieceBytes(1021));
    }

    @TestFactory
    Stream<DynamicTest> csvSpectrum() throws IOException {
        try (Stream<Path> files = Files.list(shared("public/csv-spectrum"))) {
            return files.map(Path::toString).filter(file -> file.endsWith(".csv")).sorted().toList().stream()
                    .map(file -> dynamicTest(file, () -> {
                        List<?> expected =
                                JsonMapper.shared().readValue(Path.of(file.replaceAll("csv$", "json")), List.class);
                        assertThat(asText(file).stream().map(CorpusTest::asMap).toList())
                                .isEqualTo(expected);
                    }));
        }
    }

    @TestFactory
    Stream<DynamicTest> factsAboutRealFiles() throws IOException {
        Map<String, RealFile> files = new HashMap<>();
        return Files.readAllLines(shared("public/real/facts.tsv")).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .filter(fact -> fact.get(0).endsWith(".csv"))
                .map(fact -> dynamicTest(
                        fact.toString(),
                        () -> files.computeIfAbsent(fact.get(0), RealFile::read).check(fact.get(1), fact.get(2))));
    }

    private static List<Row> asText(String file) {
        List<SchemaField> fields = Connectors.open(Csv.source(file)).schema().names().stream()
                .map(name -> SchemaField.of(name, DataType.STRING))
                .toList();
        return Connectors.rows(Csv.source(file).schema(Schema.of(fields)));
    }

    private static Map<String, Object> asMap(Row row) {
        return row.schema().names().stream().collect(Collectors.toMap(name -> name, row::get));
    }

    /** Counts are of the fields' text. All other facts must hold of the rows as they are read without options. */
    private record RealFile(List<Row> typed, List<Row> text) {
        static RealFile read(String name) {
            String file = shared("public/real/" + name).toString();
            return new RealFile(Connectors.rows(Csv.source(file)), asText(file));
        }

        void check(String fact, String expected) {
            Matcher parts = FACT.matcher(fact);
            assertThat(parts.matches()).isTrue();
            String argument = parts.group(2);
            if (parts.group(1).equals("sum")) {
                double sum = values(typed, argument)
                        .mapToDouble(value -> ((Number) value).doubleValue())
                        .sum();
                assertThat(sum).isCloseTo(Double.parseDouble(expected), within(1e-4));
            } else {
                assertThat(measure(parts.group(1), argument)).hasToString(expected);
            }
        }

        private Object measure(String function, String argument) {
            return switch (function) {
                case "rows" -> typed.size();
                case "columns" -> typed.get(0).schema().size();
                case "distinct" -> values(typed, argument).distinct().count();
                case "min" ->
                    values(typed, argument)
                            .map(Object::toString)
                            .min(String::compareTo)
                            .orElseThrow();
                case "max" ->
                    values(typed, argument)
                            .map(Object::toString)
                            .max(String::compareTo)
                            .orElseThrow();
                case "count" -> count(argument);
                default -> throw new AssertionError("unknown fact " + function);
            };
        }

        private long count(String condition) {
            Matcher parts = CONDITION.matcher(condition);
            assertThat(parts.matches()).isTrue();
            String operand =
                    Map.of("a comma", ",", "a double quote", "\"").getOrDefault(parts.group(3), parts.group(3));
            Predicate<String> test = switch (parts.group(2)) {
                case "contains" -> value -> value.contains(operand);
                case "starts with" -> value -> value.startsWith(operand);
                default -> operand::equals;
            };
            return values(text, parts.group(1))
                    .map(Object::toString)
                    .filter(test)
                    .count();
        }

        private static Stream<Object> values(List<Row> rows, String column) {
            return rows.stream().map(row -> row.get(column)).filter(Objects::nonNull);
        }
    }
}
