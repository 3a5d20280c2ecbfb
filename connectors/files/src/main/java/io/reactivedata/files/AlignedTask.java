package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Conversions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Gives the blocks of one file the columns of the whole table: widened, taken from the path, or null.
 *
 * @param stored the columns that {@code task} returns
 * @param pathValues the text of the columns that come from the file's path
 * @param advice what to tell the user if a stored column cannot be widened, for each of them
 */
record AlignedTask(
        ReadTask task,
        InputFile file,
        Schema stored,
        Schema wanted,
        Map<String, @Nullable String> pathValues,
        List<String> advice)
        implements ReadTask {

    @Override
    public TaskEstimate estimate() {
        return task.estimate();
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return Flux.defer(() -> {
            List<Function<Block, Column>> columns =
                    wanted.fields().stream().map(this::columnOf).toList();
            return task.read(context)
                    .map(block -> block.withColumns(
                            wanted,
                            columns.stream().map(column -> column.apply(block)).toList()));
        });
    }

    private Function<Block, Column> columnOf(SchemaField field) {
        String text = pathValues.get(field.name());
        if (!stored.contains(field.name())) {
            Column value = Partitions.value(file, field, text);
            return block -> new ConstantColumn(value, block.rowCount());
        }
        int position = stored.positionOf(field.name());
        Function<Block, Column> own = block -> widen(block.column(position), position, field);
        // A text format has one schema for all files, so a file that lacks the column shows as nulls.
        Optional<Column> fallback = text == null ? Optional.empty() : PartitionText.parse(text, field.type());
        return fallback.isEmpty() ? own : own.andThen(column -> fillNulls(column, fallback.get(), field.type()));
    }

    private Column widen(Column column, int position, SchemaField to) {
        DataType from = stored.type(position);
        try {
            return from.sameShape(to.type()) ? column : Conversions.convert(column, from, to.type());
        } catch (ValueException e) {
            throw new ReadException(
                    "Cannot read the column '" + to.name() + "' of " + file + " as " + to.type()
                            + ", which the other files need. " + e.getMessage()
                            + (advice.get(position).isEmpty() ? "" : ". " + advice.get(position)),
                    e);
        }
    }

    private static Column fillNulls(Column column, Column value, DataType type) {
        int size = column.size();
        if (column.validity().nullCount(size) == 0) {
            return column;
        }
        int[] rows = new int[size];
        Arrays.setAll(rows, row -> column.isNull(row) ? size : row);
        return Column.concat(type, List.of(column, value)).take(rows, size);
    }
}
