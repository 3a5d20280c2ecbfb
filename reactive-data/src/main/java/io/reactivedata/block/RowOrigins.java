package io.reactivedata.block;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where each row of a block was read, so that a row that is rejected later can be traced.
 *
 * @param files strings: the file or other input, as errors name it
 * @param lines longs: the line of text on which the row starts, or else its number in the file, counted from 1
 */
public record RowOrigins(Column files, Column lines) {
    /** Returns the origins of rows that all come from one file. */
    public static RowOrigins of(String file, Column lines) {
        return new RowOrigins(Column.constant(DataType.STRING, file, lines.size()), lines);
    }

    public @Nullable String file(int row) {
        return (String) files.value(DataType.STRING, row);
    }

    public @Nullable Long line(int row) {
        return (Long) lines.value(DataType.LONG, row);
    }

    RowOrigins map(UnaryOperator<Column> change) {
        return new RowOrigins(change.apply(files), change.apply(lines));
    }

    static RowOrigins concat(List<RowOrigins> parts) {
        return new RowOrigins(
                Column.concat(
                        DataType.STRING, parts.stream().map(RowOrigins::files).toList()),
                Column.concat(
                        DataType.LONG, parts.stream().map(RowOrigins::lines).toList()));
    }
}
