package io.reactivedata.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.testing.Blocks;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockEncoderTest {
    private static final int ROWS = 1000;
    private static final Schema INTS = Schema.of(SchemaField.of("n", DataType.INT));
    private static final Schema TEXT = Schema.of(SchemaField.of("s", DataType.STRING));

    @ParameterizedTest
    @CsvSource({
        "0, 255, 1",
        "0, 256, 2",
        "-40000, 25535, 2",
        "-40000, 25536, 4",
        "-1, 4294967294, 4",
        "-1, 4294967295, 8",
        "9223372036854775800, 9223372036854775807, 1",
        "-9223372036854775808, -9223372036854775800, 1",
        "-9223372036854775808, 9223372036854775807, 8"
    })
    void longsTakeOnlyTheBytesOfTheirSpan(long least, long greatest, int width) {
        long[] values = IntStream.range(0, ROWS + 1)
                .mapToLong(row -> row % 3 == 0 ? least : greatest)
                .toArray();

        assertComesBack(Blocks.ofIds(values).slice(1, ROWS), width);
    }

    @ParameterizedTest
    @CsvSource({"-128, 127, 1", "-128, 128, 2", "2147418112, 2147483647, 2", "0, 65536, 4", "-2147483648, 2147483647, 4"
    })
    void intsTakeOnlyTheBytesOfTheirSpan(int least, int greatest, int width) {
        int[] values = IntStream.range(0, ROWS + 1)
                .map(row -> row % 3 == 0 ? least : greatest)
                .toArray();

        assertComesBack(Block.of(INTS, ROWS + 1, List.of(IntColumn.of(values))).slice(1, ROWS), width);
    }

    @ParameterizedTest
    @CsvSource({"255, 1", "256, 2", "65536, 4"})
    void soDoTheLengthsOfStrings(int longest, int width) {
        BytesBuilder strings = (BytesBuilder) ColumnBuilder.of(DataType.STRING, ROWS + 1);
        for (int row = 0; row <= ROWS; row++) {
            strings.append(row == 0 ? "cut off" : row == 500 ? "x".repeat(longest) : "");
        }

        assertComesBack(Block.of(TEXT, ROWS + 1, List.of(strings.build())).slice(1, ROWS), width + longest / ROWS);
    }

    private static void assertComesBack(Block block, int bytesPerRow) {
        ByteBuffer bytes = BlockEncoder.encode(block);

        assertThat(bytes.remaining() / ROWS).isEqualTo(bytesPerRow);
        assertThat(Blocks.rows(List.of(BlockDecoder.decode(block.schema(), bytes))))
                .isEqualTo(Blocks.rows(List.of(block)));
    }
}
