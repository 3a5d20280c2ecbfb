package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import io.reactivedata.text.internal.value.ByteText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPropertyTest {
    private static final Schema FLAT = Schema.of("id", DataType.LONG)
            .and("a \"long\" näme", DataType.STRING)
            .and("x", DataType.DOUBLE)
            .and("ok", DataType.BOOLEAN)
            .and("day", DataType.DATE);
    private static final Schema NESTED = FLAT.and("l", DataType.list(DataType.struct(FLAT)));
    private static final List<String> TEXTS =
            List.of("plain words", "", "é", "}{", "],", "\uD83D\uDE00", "\u2028", "\"", "\\", "\n", "\0");

    @TempDir
    Path folder;

    private static Object value(Random random, DataType type) {
        if (random.nextInt(8) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case LONG -> random.nextLong() >> random.nextInt(64);
            case DOUBLE -> random.nextInt(9) == 0 ? random.nextGaussian() * 1e-9 : random.nextInt(100_000) / 100.0 - 9;
            case BOOLEAN -> random.nextBoolean();
            case DATE -> LocalDate.ofEpochDay(random.nextInt(30_000));
            case STRING -> TEXTS.get(random.nextInt(TEXTS.size())) + TEXTS.get(random.nextInt(3));
            case LIST ->
                Stream.generate(() -> value(random, type.elementType()))
                        .limit(random.nextInt(3))
                        .toList();
            default -> row(random, type.fields());
        };
    }

    private static Row row(Random random, Schema schema) {
        return Row.of(
                schema,
                schema.fields().stream()
                        .map(field -> value(random, field.type()))
                        .toArray());
    }

    private static List<Row> rows(Random random, Schema schema, int count) {
        return Stream.generate(() -> row(random, schema)).limit(count).toList();
    }

    private static byte[] print(Schema schema, List<Row> rows) {
        ByteText text = new ByteText(16);
        JsonPrinters.printLines(Block.ofRows(schema, rows), text);
        return text.toArray();
    }

    private JsonSource source(byte[] bytes) throws IOException {
        return Json.source(Files.write(folder.resolve("in.json"), bytes).toString());
    }

    @Test
    void theRowsAreTheSameWhereverTheFileIsCut() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            Schema schema = random.nextBoolean() ? FLAT : NESTED;
            List<Row> rows = rows(random, schema, 100);
            Reading reading = Reading.of(source(print(schema, rows)).pieceBytes(20 + random.nextInt(2000)));
            assertThat(reading.rows()).isEqualTo(rows);
            assertThat(reading.lines())
                    .isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.jsonl", "out.jsonl.gz", "out.jsonl.zst"})
    void duckDbReadsWhatWeWriteAndWeReadWhatItWrites(String name) throws SQLException {
        List<Row> rows = rows(new Random(2), NESTED, 6000);
        Path ours = folder.resolve(name);
        Connectors.write(Json.sink(ours.toString()), Block.ofRows(NESTED, rows));
        assertThat(Connectors.rows(Json.source(ours.toString()))).isEqualTo(rows);
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("set autoinstall_known_extensions = false");
            String files = Files.isDirectory(ours) ? ours + "/*" : ours.toString();
            for (boolean array : List.of(false, true)) {
                Path theirs = folder.resolve(array + ".json");
                statement.execute("copy (from read_ndjson('" + files + "')) to '" + theirs + "' (array " + array + ")");
                assertThat(Connectors.rows(Json.source(theirs.toString()))).isEqualTo(rows);
            }
        }
    }

    @Test
    void everyTypeComesBackGivenItsSchema() throws IOException {
        Schema schema = Schema.of("f", DataType.list(DataType.FLOAT))
                .and("m", DataType.map(DataType.DATE, DataType.decimal(30, 2)))
                .and("b", DataType.BINARY)
                .and("u", DataType.UUID)
                .and("t", DataType.time(TickUnit.NANOS))
                .and("i", DataType.instant(TickUnit.MILLIS));
        List<Row> rows = List.of(Row.of(
                schema,
                List.of(0.1f, Float.NaN, Float.NEGATIVE_INFINITY),
                Map.of(LocalDate.EPOCH, new BigDecimal("-1234567890123456789012.50")),
                new byte[] {-1, 0},
                new UUID(1, 2),
                LocalTime.MAX,
                Instant.ofEpochMilli(-1)));
        JsonSource source = source(print(schema, rows));
        assertThat(Connectors.rows(source.schema(schema))).isEqualTo(rows);
        assertThat(Connectors.rows(source).get(0).get("f"))
                .isEqualTo(List.of(0.1, Double.NaN, Double.NEGATIVE_INFINITY));
    }

    /** A space at the end of a line changes nothing, but sends it through Jackson. */
    @Test
    void theShortcutAgreesWithJacksonOnDamagedLines() throws IOException {
        Random random = new Random(3);
        for (int round = 0; round < 40; round++) {
            byte[] damaged = damage(random, print(FLAT, rows(random, FLAT, 200)), 150);
            String spaced = new String(damaged, StandardCharsets.ISO_8859_1)
                    .replace("}\n", "} \n")
                    .replace("}\r", "} \r");
            Schema schema = round % 2 == 0 ? FLAT : FLAT.select(List.of("x", "day"));
            Reading direct = Reading.of(source(damaged).schema(schema).layout(JsonLayout.LINES));
            Reading parsed = Reading.of(source(spaced.getBytes(StandardCharsets.ISO_8859_1))
                    .schema(schema)
                    .layout(JsonLayout.LINES));
            assertThat(direct.rows()).isNotEmpty().isEqualTo(parsed.rows());
            assertThat(direct.rejectedLines()).isNotEmpty().isEqualTo(parsed.rejectedLines());
        }
    }

    @Test
    void aDamagedFileEndsWithRowsOrAClearError() throws IOException {
        Random random = new Random(4);
        int failures = 0;
        for (int round = 0; round < 1500; round++) {
            String lines = new String(print(NESTED, rows(random, NESTED, 5)), UTF_8);
            String text = switch (round % 3) {
                case 0 -> lines;
                case 1 -> "[" + lines.strip().replace("\n", ",\n") + "]";
                default -> lines.replace(",\"x\"", ",\n \"x\"");
            };
            byte[] damaged = damage(random, text.getBytes(UTF_8), 1 + random.nextInt(3));
            JsonSource source =
                    source(Arrays.copyOf(damaged, damaged.length - (round % 5 == 0 ? random.nextInt(200) : 0)));
            try {
                Reading reading = Reading.of(source);
                assertThat(reading.rows().size() + reading.rejects().size()).isPositive();
                assertThat(Connectors.rows(source)).isEqualTo(reading.rows());
            } catch (ReadException e) {
                assertThat(e).hasMessageContaining("in.json, line ");
                failures++;
            }
        }
        assertThat(failures).isBetween(500, 1490);
    }

    private static byte[] damage(Random random, byte[] text, int places) {
        byte[] likely = "{}[]\",:\\\n\r\t 0-.e1+n".getBytes(UTF_8);
        for (int i = 0; i < places; i++) {
            // Damage to the first bytes could pass for another encoding.
            text[4 + random.nextInt(text.length - 4)] =
                    random.nextInt(4) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
        }
        return text;
    }
}
