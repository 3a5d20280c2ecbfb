package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.test.Connectors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Schedulers;

class InferenceTest extends CsvFixture {
    /** A row of 128 bytes, so that large files have few rows. */
    private static final String ROW = "1," + "x".repeat(125) + "\n";

    private static final int ROWS_PER_MIB = (1 << 20) / ROW.length();

    @Test
    void nullWordsAreNullOnlyAmongTypedValues() {
        assertThat(rows(csv("a,b,c\n1,NA,NA\nNULL,x,N/A\n\\N,,NA\n")))
                .containsExactly(row(1L, "NA", "NA"), row(null, "x", "N/A"), row(null, null, "NA"));
    }

    @Test
    void statedNullWordsReplaceThoseAndHoldInText() {
        assertThat(rows(csv("a,b,c\n-999,-,1\n5,\"-\",NA\n").nullWords("-999", "-")))
                .containsExactly(row(null, null, "1"), row(5L, "-", "NA"));
    }

    @Test
    void aQuotedEmptyFieldIsAStringUnlessEverythingIsQuoted() {
        assertThat(rows(csv("a,b\n1,\"2\"\n\"\",\"\"\n"))).containsExactly(row("1", 2L), row("", null));
    }

    @Test
    void filesThatConflictGiveTextAsItIsSpelt() {
        assertThat(rows(csv("a,b\n1.50,1\n", "a,b\ntrue,2.5\n"))).containsExactly(row("1.50", 1.0), row("true", 2.5));
    }

    @Test
    void aMarkThatMayGroupThousandsIsNotGuessed() {
        assertThat(rows(csv("a;b\n0,5;1.234\n"))).containsExactly(row(0.5, "1.234"));
        assertThat(rows(csv("a\tb\n0.5\t1,234\n"))).containsExactly(row(0.5, "1,234"));
        assertThat(rows(csv("a,b\n1,\"1,234\"\n"))).containsExactly(row(1L, "1,234"));
        assertThat(rows(csv("a,b\n1,\"1,234\"\n").decimalMark(','))).containsExactly(row(1L, 1.234));
        assertThat(rows(csv("a;b\n1;1,234\n").decimalMark('.'))).containsExactly(row(1L, "1,234"));
    }

    @Test
    void otherDatesStayTextUntilAPatternIsGiven() {
        CsvSource source = csv("a,b\n03/04/2024,03/04/2024 12:00\n");
        assertThat(schema(source)).isEqualTo("{a: string, b: string}");
        assertThat(rows(source.datePattern("dd/MM/yyyy")
                        .timestampPattern("dd/MM/yyyy HH:mm")
                        .timeZone(ZoneId.of("Europe/Lisbon"))))
                .containsExactly(row(LocalDate.of(2024, 4, 3), Instant.parse("2024-04-03T11:00:00Z")));
    }

    @Test
    void windows1252IsReadWhereverItTurnsUp() {
        CsvSource source = csv("é,b\n1,\"\"\"café\"\n".getBytes(ISO_8859_1));
        assertThat(Connectors.rows(source)).hasToString("[{é=1, b=\"café}]");
        assertRefused(source.encoding(UTF_8), "line 1", "encoding");
        assertRefused(csv("a,b\n1,café\n".getBytes(ISO_8859_1)).encoding(UTF_8), "line 2", "'b'", "encoding");
    }

    @Test
    void aStatedTypeWins() {
        CsvSource source = csv("zip,n\n007,1\n");
        assertThat(rows(source.columnType("zip", DataType.INT).columnType("n", DataType.STRING)))
                .containsExactly(row(7, "1"));
        assertRefused(csv("zip,n\n007,1.5\n").columnType("n", DataType.LONG), "'1.5'", "DataType.DOUBLE");
        assertRefused(source.columnType("zap", DataType.INT), "'zap'", "'zip'");
        assertRefused(source.columnType("n", DataType.DATE), "1.csv, line 2", "'n'", "'1.5'", "datePattern");
        assertRefused(source.columnType("n", DataType.list(DataType.INT)), "'n'", "nested");
    }

    @Test
    void aRecordGivesItsTypes() {
        OpenRequest request = new OpenRequest(
                List.of(),
                name -> Optional.of(DataType.STRING).filter(type -> name.equals("a")),
                false,
                Schedulers.immediate());
        assertThat(Connectors.rows(csv("a,b\n1.50,2\n").open(request).block())).hasToString("[{a=1.50, b=2}]");
    }

    @Test
    void aSchemaIsMatchedByNameOrWithoutAHeaderByPosition() {
        Schema schema = Schema.of("b", DataType.FLOAT).and("a", DataType.STRING);
        assertThat(rows(csv("a,c,b\n1,x,2\n").schema(schema))).containsExactly(row(2f, "1"));
        assertThat(rows(csv("1,2\n3,4\n").schema(schema))).containsExactly(row(1f, "2"), row(3f, "4"));
        assertRefused(csv("a,bb\n1,2\n").schema(schema), "'b'", "'bb'", "header(false)");
        assertRefused(
                csv("a,b\n,2\n")
                        .schema(Schema.of(SchemaField.of("a", DataType.INT).withNullable(false))),
                "line 2",
                "'a'",
                "no null");
    }

    @Test
    void aSchemaMayNameAPartition() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("year=2024")).resolve("a.csv"), "a\n1\n");
        Schema schema = Schema.of("a", DataType.INT).and("year", DataType.INT);
        CsvSource source = Csv.source(folder.toString()).schema(schema);

        assertThat(Connectors.rows(source)).hasToString("[{a=1, year=2024}]");
        assertThat(rows(source)).containsExactly(row(1, 2024));
    }

    @Test
    void aPartitionTypeOutranksAColumnTypeWhichOutranksTheSchema() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("zip=8001")).resolve("a.csv"), "a\n1\n");
        CsvSource typed = Csv.source(folder.toString()).columnType("zip", DataType.STRING);
        Schema schema = Schema.of("a", DataType.LONG).and("zip", DataType.DOUBLE);

        assertThat(rows(typed)).containsExactly(row(1L, "8001"));
        assertThat(rows(typed.schema(schema))).containsExactly(row(1L, "8001"));
        assertThat(rows(typed.partitionType("zip", DataType.INT))).containsExactly(row(1L, 8001));
    }

    @Test
    void aStatedColumnThatOnlyAnUnreadFolderHasIsRefused() throws IOException {
        Path year = Files.createDirectory(folder.resolve("year=2024"));
        Files.writeString(year.resolve("a.csv"), "a\n1\n");
        Schema schema = Schema.of("a", DataType.INT).and("year", DataType.INT);

        assertRefused(Csv.source(year.toString()).schema(schema), "'year'", "not read as a partition");
        assertRefused(
                Csv.source(folder.toString()).ignorePartitions().columnType("year", DataType.INT),
                "'year'",
                "not read as a partition");
    }

    @Test
    void allOfAnInputUpTo32MibIsLookedAt() {
        String half = ROW.repeat(15 * ROWS_PER_MIB + 1000);
        assertThat(schema(csv("a,b\n" + half + "0.5,x\n" + half))).isEqualTo("{a: double, b: string}");
    }

    @Test
    void beyondThatSamplesReachTheMiddleAndEndOfEveryFile() {
        String many = ROW.repeat(17 * ROWS_PER_MIB);
        String middle = ROW.replace("1", "0.5").repeat(ROWS_PER_MIB / 2);
        assertThat(schema(csv("a,b\n" + many + middle + many, "c,b\n" + ROW.repeat(5000) + "true,x")))
                .isEqualTo("{a: double, b: string, c: string}");
    }

    @Test
    void samplesDoNotMistakeQuotedLinesForRows() {
        String row = "1,\"" + "looks like,a row\n".repeat(50) + "and so,does this\"\n";
        assertThat(schema(csv("a,b\n" + row.repeat((33 << 20) / row.length())))).isEqualTo("{a: long, b: string}");
    }

    @Test
    void aValueThatTheSamplesMissedIsAnErrorThatNamesTheRemedy() {
        CsvSource source = csv("a,b\n" + ROW.repeat(1000) + "007,x\n" + ROW.repeat(33 * ROWS_PER_MIB));
        assertRefused(
                source, "1.csv, line 1002", "'a'", "'007'", "columnType(\"a\", DataType.STRING)", "inferFromAllRows()");
        assertThat(schema(source.inferFromAllRows())).isEqualTo("{a: string, b: string}");
    }

    @Test
    void aStreamIsGuessedFromABoundedPrefixThatIsReplayed() {
        byte[] text = ("a,b\n" + ROW.repeat(8 * ROWS_PER_MIB)).getBytes(UTF_8);
        ByteArrayInputStream stream = new ByteArrayInputStream(text);
        Source source = Csv.source("upload").from(stream);

        Table table = Connectors.open(source);
        assertThat(table.schema()).hasToString("{a: long, b: string}");
        assertThat(text.length - stream.available()).isLessThan(5 << 20);
        assertThat(Connectors.rows(table))
                .hasSize(8 * ROWS_PER_MIB)
                .allMatch(row -> row.get("a").equals(1L));
    }

    @Test
    void withASchemaOnlyTheStartIsLookedAt() {
        byte[] text = ("a,b\n" + ROW.repeat(ROWS_PER_MIB)).getBytes(UTF_8);
        ByteArrayInputStream stream = new ByteArrayInputStream(text);
        Table table = Connectors.open(
                Csv.source("upload").schema(Schema.of("a", DataType.INT)).from(stream));
        assertThat(Connectors.scan(table, ScanRequest.of(table.schema()))).hasSize(1);
        assertThat(text.length - stream.available()).isLessThan(64 << 10);
    }
}
