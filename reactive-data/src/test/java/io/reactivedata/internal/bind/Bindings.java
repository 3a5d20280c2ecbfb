package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Short ways through a binding. */
final class Bindings {
    private Bindings() {}

    static <T> Block write(Class<T> type, List<T> values) {
        RowWriter<T> writer = Binding.of(type).writer(1);
        values.forEach(writer::add);
        return writer.build();
    }

    static <T> IntFunction<T> open(Class<T> type, Block block) {
        return Binding.of(type).reader(block.schema()).open(block);
    }

    static <T> List<T> read(Class<T> type, Block block) {
        return IntStream.range(0, block.rowCount()).mapToObj(open(type, block)).toList();
    }

    static Block block(String name, DataType type, Object... values) {
        return block(name, type, Column.of(type, Arrays.asList(values)));
    }

    static Block block(String name, DataType type, Column column) {
        return Block.of(Schema.of(name, type), column.size(), List.of(column));
    }
}
