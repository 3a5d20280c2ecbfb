package io.reactivedata.csv;

import static io.reactivedata.block.TickUnit.MICROS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.files.SaveMode;
import io.reactivedata.test.Connectors;
import io.reactivedata.text.TextCompression;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSinkTest extends CsvFixture {
    private static final Schema NOTES = Schema.of("id", DataType.LONG).and("note", DataType.STRING);

    private final Random random = new Random(1);

    private String out() {
        return folder.resolve("out").toString();
    }

    private String written(UnaryOperator<CsvSink> options, Row... rows) throws IOException {
        CsvSink sink =
                Csv.sink(folder.resolve("one.csv").toString()).singleFile().mode(SaveMode.OVERWRITE);
        Connectors.write(options.apply(sink), Block.ofRows(rows[0].schema(), List.of(rows)));
        return Files.readString(folder.resolve("one.csv"));
    }

    private List<Row> awkwardNotes(int count) {
        List<String> parts = List.of("\"", ",", ";", "\t", "|", "\n", "\r", " ", "\\", "NA", "1", "é", "x", "\uFEFF");
        return IntStream.range(0, count)
                .mapToObj(i -> Row.of(
                        NOTES,
                        (long) i,
                        i % 9 == 8
                                ? null
                                : random.ints(random.nextInt(6), 0, parts.size())
                                        .mapToObj(parts::get)
                                        .collect(Collectors.joining(i == 0 ? "x" : "", i == 0 ? "x" : "", ""))))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t', '|'})
    void awkwardTextReadsBackWithoutOptions(char delimiter) throws IOException {
        for (int round = 0; round < 60; round++) {
            List<Row> rows = awkwardNotes(1 + random.nextInt(10));
            String text = written(sink -> sink.delimiter(delimiter), rows.toArray(Row[]::new));
            assertThat(Connectors.rows(Csv.source(folder.toString()))).as(text).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void duckDbAndThisLibraryReadTheSameRows(TextCompression compression) throws SQLException {
        List<Row> rows = awkwardNotes(70_000);
        Connectors.write(Csv.sink(out()).compression(compression), Block.ofRows(NOTES, rows));
        assertThat(Connectors.rows(Csv.source(out()))).isEqualTo(rows);

        List<Row> read = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query = duckDb.prepareStatement("""
                        from read_csv(?, auto_detect = false, header = true, allow_quoted_nulls = false,
                            quote = '"', escape = '"', columns = {id: 'bigint', note: 'varchar'})""")) {
            query.setString(1, out() + "/*.csv" + compression.extension());
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    read.add(Row.of(NOTES, result.getLong(1), result.getString(2)));
                }
            }
        }
        assertThat(read).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(chars = {',', '-', ':', '.', ' '})
    void everyFlatTypeReadsBackWithItsSchema(char delimiter) {
        Schema schema = Schema.of("boolean", DataType.BOOLEAN)
                .and("int", DataType.INT)
                .and("float", DataType.FLOAT)
                .and("double", DataType.DOUBLE)
                .and("decimal", DataType.decimal(30, 2))
                .and("binary", DataType.BINARY)
                .and("uuid", DataType.UUID)
                .and("date", DataType.DATE)
                .and("time", DataType.time(MICROS))
                .and("timestamp", DataType.timestamp(MICROS))
                .and("instant", DataType.instant(MICROS));
        Object[] empty = new Object[schema.size()];
        empty[schema.positionOf("binary")] = new byte[0];
        List<Row> rows = List.of(
                Row.of(
                        schema,
                        true,
                        -7,
                        0.1f,
                        Double.NaN,
                        new BigDecimal("-0.50"),
                        new byte[] {-5, 0},
                        new UUID(1, -1),
                        LocalDate.of(1969, 12, 31),
                        LocalTime.of(1, 2, 3, 4000),
                        LocalDateTime.of(12_000, 1, 2, 3, 4),
                        Instant.ofEpochMilli(-1)),
                Row.of(schema, new Object[schema.size()]),
                Row.of(schema, empty));
        Connectors.write(Csv.sink(out()).delimiter(delimiter), Block.ofRows(schema, rows));
        assertThat(Connectors.rows(Csv.source(out()).delimiter(delimiter).schema(schema)))
                .isEqualTo(rows);
    }

    @Test
    void aNullInTheOnlyColumnIsStillARow() throws IOException {
        Schema one = Schema.of("n", DataType.LONG);
        assertThat(written(sink -> sink, Row.of(one, 1L), Row.of(one, (Object) null)))
                .isEqualTo("n\n1\n\"\"\n");
        assertThat(rows(Csv.source(folder.toString()))).containsExactly(row(1L), row((Object) null));
    }

    @Test
    void optionsShapeTheText() throws IOException {
        Row[] rows = {Row.of(NOTES, null, "NULL"), Row.of(NOTES, 2L, "")};
        assertThat(written(sink -> sink, rows)).isEqualTo("id,note\n,NULL\n2,\"\"\n");
        assertThat(written(
                        sink -> sink.header(false)
                                .delimiter(';')
                                .nullWord("NULL")
                                .crlf()
                                .byteOrderMark(),
                        rows))
                .isEqualTo("\uFEFFNULL;\"NULL\"\r\n2;\"\"\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"})
    void textAndNamesCanBeKeptFromRunningAsFormulas(String formula) throws IOException {
        Row row = Row.of(Schema.of(formula, DataType.STRING).and("n", DataType.LONG), formula, -1L);
        assertThat(written(CsvSink::escapeFormulas, row))
                .isEqualTo("\"'" + formula + "\",n\n\"'" + formula + "\",-1\n");
    }

    @Test
    void anAppendFindsTheColumnsThatAreThere() {
        Block rows = Block.ofRows(NOTES, awkwardNotes(3));
        for (CsvSink sink : List.of(Csv.sink(out()), Csv.sink(out() + "-bare").header(false))) {
            Connectors.write(sink, rows);
            assertThat(Connectors.write(sink.mode(SaveMode.APPEND), rows)).hasSize(1);
            assertThatThrownBy(() ->
                            Connectors.write(sink.mode(SaveMode.APPEND), Block.empty(NOTES.and("more", DataType.INT))))
                    .hasMessageContaining("columns");
        }
        assertThat(rows(Csv.source(out()))).hasSize(6);
    }

    @Test
    void nestedColumnsAreRefusedBeforeAnythingIsWritten() {
        Block rows = Block.empty(Schema.of("tags", DataType.list(DataType.STRING)));
        assertThatThrownBy(() -> Connectors.write(Csv.sink(out()), rows)).hasMessageContainingAll("'tags'", "JSON");
        assertThat(folder).isEmptyDirectory();
    }
}
