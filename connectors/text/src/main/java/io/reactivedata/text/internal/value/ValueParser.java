package io.reactivedata.text.internal.value;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.error.SchemaException;

/**
 * Appends values of one type to a column, straight from their spelling. Nulls, quotes and blanks are the format's
 * business. A parser is used by one thread.
 */
public abstract class ValueParser {
    ValueParser() {}

    /** Returns a parser for any type that is not nested. Strings must be UTF-8 already, and binary is base64. */
    public static ValueParser of(DataType type, ValueFormat format) {
        return switch (type.kind()) {
            case NULL -> new PlainParsers.Nulls();
            case BOOLEAN -> new PlainParsers.Booleans(format);
            case STRING -> new PlainParsers.Strings();
            case BINARY -> new PlainParsers.Binaries();
            case UUID -> new PlainParsers.Uuids();
            case INT -> new NumberParsers.Ints(format);
            case LONG -> new NumberParsers.Longs(format);
            case FLOAT -> new NumberParsers.Floats(format);
            case DOUBLE -> new NumberParsers.Doubles(format);
            case DECIMAL -> new NumberParsers.Decimals(type, format);
            case DATE -> new TimeParsers.Dates(format);
            case TIME -> new TimeParsers.Times(type, format);
            case TIMESTAMP, INSTANT -> new TimeParsers.Timestamps(type, format);
            case LIST, MAP, STRUCT -> throw new SchemaException("Cannot read " + type + " from plain text");
        };
    }

    /** Appends a value to a builder of the parser's type, or returns false and appends nothing if it does not fit. */
    public abstract boolean append(byte[] data, int from, int to, ColumnBuilder column);

    /**
     * Appends values up to the first that does not fit, and returns its row, or {@code values.rows()}. The usual types
     * repeat this loop, so that each copy is compiled with its own {@link #append} inlined.
     */
    public int appendRun(Spans values, int firstRow, ColumnBuilder column) {
        int row = firstRow;
        while (row < values.rows() && append(values.data(), values.from(row), values.to(row), column)) {
            row++;
        }
        return row;
    }
}
