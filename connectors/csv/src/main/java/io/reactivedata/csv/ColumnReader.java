package io.reactivedata.csv;

import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.internal.Quotes;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.Misfits;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.value.Spans;
import io.reactivedata.text.internal.value.ValueParser;
import java.util.Map;

/**
 * Converts the fields of one column. Runs of plain values go straight into the builder; whatever ends a run, such as a
 * quote or a null, is looked at by itself.
 */
final class ColumnReader {
    private final CsvScan.Wanted wanted;
    private final SchemaField column;
    private final Dialect dialect;
    private final NullWords nullWords;
    private final boolean allowsWindows1252;
    private final ValueParser parser;
    private final Field field;
    private final boolean isString;

    /** Whether a quoted empty field is a value, as it is of strings and binary, rather than null. */
    private final boolean hasEmptyValue;

    ColumnReader(CsvScan.Wanted wanted, CsvScan scan, boolean allowsWindows1252) {
        this.wanted = wanted;
        this.allowsWindows1252 = allowsWindows1252;
        column = wanted.column();
        dialect = scan.dialect();
        nullWords = scan.nullWords();
        parser = ValueParser.of(column.type(), wanted.format());
        field = new Field(dialect);
        isString = column.type().kind() == DataKind.STRING;
        hasEmptyValue = isString || column.type().kind() == DataKind.BINARY;
    }

    /** Appends a value for each row. For one that does not fit it appends null, and adds the reason under its row. */
    void read(RowBatch batch, boolean allUtf8, ColumnBuilder values, Map<Integer, Flaw> misfits) {
        if (wanted.field() < 0) {
            for (int row = 0; row < batch.rows(); row++) {
                appendNull(row, values, misfits);
            }
            return;
        }
        Spans fields = batch.column(wanted.field());
        for (int row = appendRun(fields, 0, allUtf8, values);
                row < fields.rows();
                row = appendRun(fields, row + 1, allUtf8, values)) {
            field.load(fields, row);
            if (!hasEmptyValue) {
                field.trim();
            }
            if (isNull()) {
                appendNull(row, values, misfits);
            } else if (!append(allUtf8, values)) {
                values.appendNull();
                misfits.putIfAbsent(row, describeMisfit());
            }
        }
    }

    /** Returns the row that ends the run. */
    private int appendRun(Spans fields, int firstRow, boolean allUtf8, ColumnBuilder values) {
        // A stated word for null may look like a value, as -999 does.
        if (nullWords.areStated()) {
            return firstRow;
        }
        if (!hasEmptyValue) {
            return parser.appendRun(fields, firstRow, values);
        }
        return isString && allUtf8 && !dialect.trims()
                ? appendUnquoted(fields, firstRow, (BytesBuilder) values)
                : firstRow;
    }

    private int appendUnquoted(Spans fields, int firstRow, BytesBuilder strings) {
        byte[] data = fields.data();
        int quote = dialect.quote();
        for (int row = firstRow; row < fields.rows(); row++) {
            int from = fields.from(row);
            int length = fields.to(row) - from;
            if (length == 0 || data[from] == quote) {
                return row;
            }
            strings.append(data, from, length);
        }
        return fields.rows();
    }

    private boolean isNull() {
        if (hasEmptyValue) {
            return !field.isQuoted() && (field.isEmpty() || (nullWords.areStated() && nullWords.match(field)));
        }
        return field.isEmpty() || nullWords.match(field);
    }

    private void appendNull(int row, ColumnBuilder values, Map<Integer, Flaw> misfits) {
        values.appendNull();
        if (!column.nullable()) {
            misfits.putIfAbsent(
                    row, flaw("column '" + column.name() + "' has no value, but the schema allows no null there"));
        }
    }

    private boolean append(boolean allUtf8, ColumnBuilder values) {
        if (!isString || allUtf8 || field.isUtf8()) {
            return parser.append(field.data(), field.from(), field.to(), values);
        }
        if (allowsWindows1252) {
            ((BytesBuilder) values).append(field.text());
        }
        return allowsWindows1252;
    }

    private Flaw flaw(String problem) {
        return new Flaw(column.name(), problem, "");
    }

    private Flaw describeMisfit() {
        return isString
                ? flaw("the value " + Quotes.of(field.text()) + " of column '" + column.name() + "' "
                        + TextBuffer.NOT_UTF_8)
                : Misfits.describe(
                        column.name(),
                        field.text(),
                        column.type(),
                        wanted.format().guessed());
    }

    /** Returns a builder for about so many rows, of which the batch is the first few. */
    ColumnBuilder newBuilder(RowBatch batch, int expectedRows) {
        ColumnBuilder builder = ColumnBuilder.of(column.type(), expectedRows);
        if (isString && wanted.field() >= 0) {
            Spans fields = batch.column(wanted.field());
            long bytes = 0;
            for (int row = 0; row < fields.rows(); row++) {
                bytes += fields.to(row) - fields.from(row);
            }
            long expected = bytes * expectedRows / fields.rows();
            ((BytesBuilder) builder).reserveBytes((int) (expected + (expectedRows > fields.rows() ? expected / 8 : 0)));
        }
        return builder;
    }
}
