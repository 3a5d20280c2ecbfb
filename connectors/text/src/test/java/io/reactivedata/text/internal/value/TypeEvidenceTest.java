package io.reactivedata.text.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeEvidenceTest {
    private static final ValueFormat FORMAT =
            ValueFormat.PLAIN.withGuessed(true).withDecimalMarks(true, true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0 -5 +7 9223372036854775807                      | long
                    1 2.5 .5 1e3 10.357019999999999                  | double
                    1 NaN -inf                                       | double
                    1,5 2                                            | double
                    1,5 2.5                                          | string
                    NaN                                              | string
                    1 007                                            | string
                    1.5 00.5                                         | string
                    +4915112345                                      | string
                    1 1e999                                          | string
                    1 9223372036854775808                            | decimal(38,0)
                    0.5 9007199254740993                             | decimal(38,1)
                    0.12345678901234567891                           | decimal(38,20)
                    1e3 9007199254740993                             | string
                    true FALSE                                       | boolean
                    true 1                                           | string
                    2024-02-29 0001-01-01                            | date
                    2024-02-29 2023-02-29                            | string
                    03/04/2024                                       | string
                    2024-02-29T01:02 2024-02-29T01:02:03.123456      | timestamp(micros)
                    2024-02-29T01:02:03.1234567Z                     | instant(nanos)
                    2024-02-29T01:02:03.1234567 9999-12-31T00:00     | string
                    2024-02-29T01:02 2024-02-29T01:02Z               | string
                    2024-02-29T01:02 2024-02-29                      | string
                    2024-02-29T24:00                                 | string
                    """)
    void findsTheNarrowestTypeThatHoldsEveryValue(String values, String expected) {
        List<byte[]> spellings = List.of(values.split(" ")).stream()
                .map(value -> value.getBytes(UTF_8))
                .toList();
        TypeEvidence evidence = new TypeEvidence(FORMAT);
        spellings.forEach(value -> evidence.add(value, 0, value.length));

        DataType type = evidence.type();
        assertThat(type).hasToString(expected);
        ValueParser parser = ValueParser.of(type, FORMAT);
        assertThat(spellings).allMatch(value -> parser.append(value, 0, value.length, ColumnBuilder.of(type, 1)));
    }
}
