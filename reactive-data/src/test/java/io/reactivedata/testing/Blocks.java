package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Short ways to make and read blocks. */
public final class Blocks {
    public static final Schema IDS = Schema.of("id", DataType.LONG);

    private Blocks() {}

    public static Block ofIds(long... ids) {
        return Block.of(IDS, ids.length, List.of(LongColumn.of(ids)));
    }

    public static List<Row> rows(List<Block> blocks) {
        return blocks.stream()
                .flatMap(block -> IntStream.range(0, block.rowCount())
                        .mapToObj(row -> block.row(row).detach()))
                .toList();
    }

    public static List<Object> values(Block block, String column) {
        return rows(List.of(block)).stream().map(row -> row.get(column)).toList();
    }

    public static List<Long> ids(List<Block> blocks) {
        return rows(blocks).stream().map(row -> row.getLong("id")).toList();
    }

    public static List<Long> upTo(long end) {
        return LongStream.range(0, end).boxed().toList();
    }
}
