package io.reactivedata.text.internal.value;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.error.SchemaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;

/** Spells the values of one column as {@link ValueParser} reads them back. Nulls and quotes are the format's business. */
@FunctionalInterface
public interface ValuePrinter {
    /** Appends the value of a row that is not null. */
    void print(int row, ByteText out);

    /** Returns a printer for a column of any type that is not nested. */
    static ValuePrinter of(DataType type, Column column) {
        Column flat = column.flat();
        return switch (type.kind()) {
            case NULL -> (row, out) -> {};
            case BOOLEAN -> (row, out) -> out.append(((BooleanColumn) flat).get(row) ? "true" : "false");
            case INT -> (row, out) -> Spelling.integer(((IntColumn) flat).get(row), out);
            case LONG -> (row, out) -> Spelling.integer(((LongColumn) flat).get(row), out);
            case FLOAT -> (row, out) -> Spelling.floating(((FloatColumn) flat).get(row), out);
            case DOUBLE -> (row, out) -> Spelling.floating(((DoubleColumn) flat).get(row), out);
            case DECIMAL -> decimals(type.scale(), flat);
            case STRING -> strings((BytesColumn) flat);
            case BINARY -> (row, out) -> out.append(Base64.getEncoder().encode(((BytesColumn) flat).get(row)));
            case UUID -> (row, out) -> out.append(String.valueOf(flat.value(type, row)));
            case DATE -> (row, out) -> Spelling.date(((IntColumn) flat).get(row), out);
            case TIME -> (row, out) -> Spelling.timeOfDay(((LongColumn) flat).get(row), type.unit(), out);
            case TIMESTAMP -> (row, out) -> Spelling.timestamp(((LongColumn) flat).get(row), type.unit(), out);
            case INSTANT ->
                (row, out) -> {
                    Spelling.timestamp(((LongColumn) flat).get(row), type.unit(), out);
                    out.append('Z');
                };
            case LIST, MAP, STRUCT -> throw new SchemaException("Cannot write " + type + " as plain text");
        };
    }

    private static ValuePrinter strings(BytesColumn strings) {
        return (row, out) -> out.append(strings.data(), strings.start(row), strings.end(row));
    }

    private static ValuePrinter decimals(int scale, Column flat) {
        if (flat instanceof LongColumn unscaled) {
            return (row, out) -> Spelling.decimal(unscaled.get(row), scale, out);
        }
        return (row, out) ->
                out.append(new BigDecimal(new BigInteger(((BytesColumn) flat).get(row)), scale).toPlainString());
    }
}
