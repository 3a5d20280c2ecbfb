package io.reactivedata.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.RandomBlocks;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlockTest {
    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rowsComeBackAsTheyWereStored(long seed) {
        RandomBlocks random = new RandomBlocks(seed);
        Schema schema = random.schema(3);
        List<Row> rows = random.rows(schema, random.below(150));

        assertThat(Blocks.rows(List.of(Block.ofRows(schema, rows)))).isEqualTo(rows);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sliceTakeAndConcatAgreeWithLists(long seed) {
        RandomBlocks random = new RandomBlocks(seed);
        Schema schema = random.schema(2);
        Block block = random.block(schema, 1 + random.below(200));
        Block other = random.block(schema, random.below(100));
        List<Row> rows = Blocks.rows(List.of(block));
        int first = random.below(rows.size());
        int[] picked =
                IntStream.generate(() -> random.below(rows.size())).limit(90).toArray();

        assertThat(Blocks.rows(List.of(block.slice(first, rows.size() - first))))
                .isEqualTo(rows.subList(first, rows.size()));
        assertThat(Blocks.rows(List.of(block.take(picked, picked.length))))
                .isEqualTo(Arrays.stream(picked).mapToObj(rows::get).toList());
        assertThat(Blocks.rows(List.of(Block.concat(List.of(block, other, block)))))
                .isEqualTo(Blocks.rows(List.of(block, other, block)));
    }

    @Test
    void aSliceCopiesNothing() {
        Block block = Blocks.ofIds(1, 2, 3);

        assertThat(((LongColumn) block.slice(1, 2).column(0)).array()).isSameAs(((LongColumn) block.column(0)).array());
    }

    @Test
    void blocksWithOtherColumnsAreNotJoined() {
        Block ab = Block.empty(Schema.of("a", DataType.INT).and("b", DataType.INT));
        Block ba = Block.empty(Schema.of("b", DataType.INT).and("a", DataType.INT));

        assertThatThrownBy(() -> Block.concat(List.of(ab, ba))).hasMessageContaining("Cannot join a block");
    }

    @Test
    void aValueThatDoesNotFitIsRefused() {
        assertThatThrownBy(() -> Column.of(DataType.INT, List.of(1L << 40))).isInstanceOf(ValueException.class);
        assertThatThrownBy(() -> Column.of(DataType.decimal(5, 1), List.of(new BigDecimal("0.25"))))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("0.25");
        assertThatThrownBy(() -> Column.of(DataType.instant(TickUnit.MILLIS), List.of(Instant.ofEpochSecond(0, 1))))
                .isInstanceOf(ValueException.class);
    }

    @Test
    void aMissingColumnIsReportedWithTheNearestNames() {
        assertThatThrownBy(() -> Schema.of("distance", DataType.INT)
                        .and("fare", DataType.INT)
                        .positionOf("distnace"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("distnace", "distance");
    }
}
