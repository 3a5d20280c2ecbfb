package io.reactivedata.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.DataException;
import io.reactivedata.parquet.internal.format.Float16;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("f.parquet");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optional int32 x (INTEGER(8,true));",
                "optional int32 x (INTEGER(16,true));",
                "optional int32 x (INTEGER(8,false));",
                "optional int32 x (INTEGER(32,false));",
                "optional int64 x (INTEGER(64,false));",
                "optional binary x (JSON);",
                "optional binary x (BSON);",
                "optional binary x (ENUM);",
                "optional fixed_len_byte_array(5) x;",
                "optional fixed_len_byte_array(12) x (INTERVAL);",
                "optional fixed_len_byte_array(2) x (FLOAT16);",
                "optional fixed_len_byte_array(16) x (UUID);",
                "optional int32 x (TIME(MILLIS,true));",
                "optional int64 x (TIME(NANOS,false));",
                "optional int64 x (TIMESTAMP(MILLIS,true));",
                "optional int32 x (UNKNOWN);",
                "optional group x (LIST) { repeated group list { required int32 element (INTEGER(16,false)); } }"
            })
    void aCopyKeepsTheStoredType(String field) throws IOException {
        Path copy = TestFiles.write(
                folder.resolve("copy.parquet"), TestFiles.read(Peers.writeWithJava(file(), field, row -> {})));

        assertThat(storedTypes(copy)).isEqualTo(storedTypes(file()));
    }

    private static List<String> storedTypes(Path file) throws IOException {
        // parquet-java calls an interval's logical type UNKNOWN.
        return TestFiles.footer(file).getSchema().stream()
                .skip(1)
                .map(element -> element.getRepetition_type() + " " + element.getType() + element.getType_length() + " "
                        + (element.getConverted_type() == ConvertedType.INTERVAL
                                ? "interval"
                                : element.getLogicalType()))
                .toList();
    }

    @Test
    void duckDbSeesTheSameTypesInACopy() throws SQLException {
        Peers.duckDb(
                "COPY (SELECT 1::TINYINT a, 2::UBIGINT b, INTERVAL 3 DAY c, '{}'::JSON d, uuid() e, 1.5::DECIMAL(30,1) f,"
                        + " TIME '10:00' g, TIMESTAMP_NS '2024-01-01' h, MAP {1: [2::USMALLINT]} i) TO "
                        + Peers.quoted(file()));
        Path copy = TestFiles.write(folder.resolve("copy.parquet"), TestFiles.read(file()));

        for (String query : List.of("DESCRIBE FROM ", "SELECT COLUMNS(*)::VARCHAR FROM ")) {
            assertThat(Peers.duckDb(query + Peers.quoted(copy))).isEqualTo(Peers.duckDb(query + Peers.quoted(file())));
        }
    }

    @Test
    void int96FinerThanMicrosecondsNeedsAnOption() throws IOException {
        ParquetSource source = TestFiles.source(Peers.writeWithJava(
                file(), "required int96 x;", row -> row.add(0, new NanoTime(JULIAN_DAY_OF_1970, 1001))));
        LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();

        assertThatThrownBy(() -> Connectors.rows(source))
                .hasMessageContainingAll(
                        "column 'x'", "00:00:00.000001001", "timestampUnit(TickUnit.NANOS)", "truncateTimestamps()");
        assertThat(TestFiles.values(source.timestampUnit(TickUnit.NANOS))).containsExactly(epoch.plusNanos(1001));
        assertThat(TestFiles.values(source.truncateTimestamps())).containsExactly(epoch.plusNanos(1000));
    }

    @Test
    void timestampsThatNoOneUnitHoldsNeedAnOption() {
        LocalDateTime far = LocalDateTime.of(9999, 12, 31, 0, 0);
        LocalDateTime near = LocalDateTime.of(2024, 3, 1, 0, 0);
        TestFiles.write(folder.resolve("a.parquet"), TestFiles.column(DataType.timestamp(TickUnit.MILLIS), far));
        TestFiles.write(folder.resolve("b.parquet"), TestFiles.column(DataType.timestamp(TickUnit.NANOS), near));
        ParquetSource source = TestFiles.source(folder);

        assertThatThrownBy(() -> Connectors.rows(source))
                .hasMessageContainingAll("a.parquet", "9999-12-31", "timestampUnit");
        assertThatThrownBy(() -> Connectors.rows(source.timestampUnit(TickUnit.NANOS)))
                .hasMessageContaining("timestampUnit(TickUnit.MICROS)");
        assertThat(TestFiles.values(source.timestampUnit(TickUnit.MICROS))).containsExactly(far, near);
    }

    @ParameterizedTest
    @ValueSource(strings = {"e9", "c080", "eda080", "f4908080", "e08080", "61e282", "80"})
    void textThatIsNotUtf8NeedsAnOption(String hex) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(hex);
        Peers.writeWithJava(
                file(), "required binary x (STRING);", row -> row.add(0, Binary.fromConstantByteArray(bytes)));

        assertThatThrownBy(() -> TestFiles.read(file())).hasMessageContainingAll("0x" + hex, "textAsBinary()");
        assertThat(TestFiles.values(TestFiles.source(file()).textAsBinary())).containsExactly((Object) bytes);
    }

    @Test
    void aCharacterThatIsSplitBetweenTwoValuesIsNotUtf8() throws IOException {
        Peers.writeWithJava(file(), "repeated binary x (STRING);", row -> {
            row.add(0, Binary.fromConstantByteArray(HexFormat.of().parseHex("61c3")));
            row.add(0, Binary.fromConstantByteArray(HexFormat.of().parseHex("a962")));
        });

        assertThatThrownBy(() -> TestFiles.read(file())).hasMessageContainingAll("0x61c3", "not UTF-8");
    }

    @Test
    void plainBinaryCanBeReadAsText() throws IOException {
        Peers.writeWithJava(file(), "required binary x;", row -> row.add(0, "größe"));

        assertThat(TestFiles.values(TestFiles.source(file()).binaryAsText())).containsExactly("größe");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "repeated int32 x;                                                               | [7]",
                "optional group x (LIST) { repeated int32 e; }                                   | [7]",
                "optional group x (LIST) { repeated group bag { optional int32 e; } }            | [7]",
                "optional group x (LIST) { repeated group array { required int32 e; } }          | [{e=7}]",
                "optional group x (LIST) { repeated group x_tuple { required int32 e; } }        | [{e=7}]",
                "optional group x (LIST) { repeated group r { required int32 e; required int32 f; } } | [{e=7, f=7}]",
                "optional group x (LIST) { repeated group array (LIST) { repeated int32 array; } } | [[7]]",
                "optional group x (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } } | {7=7}",
                "optional group x (MAP) { repeated group key_value { required int32 key; } }     | [7]"
            })
    void olderFormsOfListsAndMapsAreRead(String field, String expected) throws IOException {
        Peers.writeWithJava(file(), field, TypesTest::fillWithSevens);

        assertThat(TestFiles.values(TestFiles.source(file())).get(0)).hasToString(expected);
    }

    private static void fillWithSevens(Group group) {
        for (int i = 0; i < group.getType().getFieldCount(); i++) {
            if (group.getType().getType(i).isPrimitive()) {
                group.add(i, 7);
            } else {
                fillWithSevens(group.addGroup(i));
            }
        }
    }

    @Test
    void repeatedColumnNamesAreNumbered() throws IOException {
        Schema schema = Schema.of("a", DataType.INT).and("b", DataType.INT).and("a_2", DataType.INT);
        TestFiles.write(file(), Block.ofRows(schema, List.of(Row.of(schema, 1, 2, 3))));
        TestFiles.editFooter(file(), footer -> footer.getSchema().get(2).setName("a"));

        assertThat(TestFiles.read(file()).row(0)).hasToString("{a=1, a_3=2, a_2=3}");
    }

    @Test
    void aDictionaryEntryThatNoRowUsesNeedNotFitAHalfFloat() throws IOException {
        Schema halves = TestFiles.read(
                        Peers.writeWithJava(file(), "optional fixed_len_byte_array(2) x (FLOAT16);", row -> {}))
                .schema();
        Column entries = TestFiles.column(DataType.FLOAT, 0.5f, 0.1f).column(0);
        Block rows = Block.of(halves, 100, List.of(new DictionaryColumn(IntColumn.of(new int[100]), entries)));

        assertThat(TestFiles.rows(TestFiles.read(TestFiles.write(folder.resolve("copy.parquet"), rows))))
                .isEqualTo(TestFiles.rows(rows));
    }

    @Test
    void everyHalfFloatConvertsBothWays() {
        for (int bits = 0; bits < 1 << 16; bits++) {
            float value = Float16.toFloat(bits);
            if (!Float.isNaN(value)) {
                assertThat(Float16.toBits(value)).isEqualTo(bits);
            }
        }
        assertThat(Float16.toFloat(0x7bff)).isEqualTo(65504f);
        assertThat(Float16.toFloat(0x8001)).isEqualTo(-0x1p-24f);
    }

    @Test
    void valuesThatTheStoredTypeCannotHoldAreRefused() {
        assertRefused(
                new SchemaField("x", DataType.INT, true, Map.of("parquet.type", "uint8")), 256, "256 does not fit");
        assertRefused(
                new SchemaField("x", DataType.FLOAT, true, Map.of("parquet.type", "float16")),
                0.1f,
                "0.1 does not fit");
        assertRefused(
                new SchemaField("x", DataType.BINARY, true, Map.of("parquet.length", "2")), new byte[3], "3 bytes");
        assertRefused(SchemaField.of("x", DataType.INT).withNullable(false), null, "holds a null");
        assertRefused(
                SchemaField.of("x", DataType.map(DataType.INT, DataType.INT)),
                Collections.singletonMap(null, 1),
                "'key' holds a null");
        assertRefused(SchemaField.of("x", DataType.struct(Schema.of())), null, "has no fields");
    }

    @Test
    void aHintThatMakesNoSenseIsRefusedWithItsColumn() {
        for (String length : List.of("abc", "0")) {
            assertRefused(
                    new SchemaField("x", DataType.BINARY, true, Map.of("parquet.length", length)),
                    null,
                    "parquet.length");
        }
    }

    private void assertRefused(SchemaField field, Object value, String reason) {
        assertThatThrownBy(() -> TestFiles.write(file(), TestFiles.column(field, Collections.singletonList(value))))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("'x'", reason);
        assertThat(file()).doesNotExist();
    }
}
