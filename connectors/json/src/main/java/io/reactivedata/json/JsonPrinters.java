package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.text.internal.value.ByteText;
import io.reactivedata.text.internal.value.ValuePrinter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Spells columns as JSON. */
final class JsonPrinters {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private JsonPrinters() {}

    static void requirePrintable(Schema schema) {
        for (SchemaField column : schema.fields()) {
            if (hasNestedKeys(column.type())) {
                throw new SchemaException("Cannot write column '" + column.name() + "' of " + column.type()
                        + " as JSON: the keys of a map must not be nested");
            }
        }
    }

    private static boolean hasNestedKeys(DataType type) {
        return type.isNested()
                && ((type.kind() == DataKind.MAP && type.fields().type(0).isNested())
                        || type.fields().fields().stream().anyMatch(field -> hasNestedKeys(field.type())));
    }

    static void printLines(Block block, ByteText out) {
        ValuePrinter rows = objects(block.schema(), block.columns());
        for (int row = 0; row < block.rowCount(); row++) {
            rows.print(row, out);
            out.append('\n');
        }
    }

    /** Spells each row after a comma and a line break. */
    static void printElements(Block block, ByteText out) {
        ValuePrinter rows = objects(block.schema(), block.columns());
        for (int row = 0; row < block.rowCount(); row++) {
            out.append(',');
            out.append('\n');
            rows.print(row, out);
        }
    }

    private static ValuePrinter of(DataType type, Column column) {
        Column flat = column.flat();
        ValuePrinter present = switch (type.kind()) {
            case STRUCT -> objects(type.fields(), ((StructColumn) flat).fields());
            case LIST, MAP -> sequences(type, (ListColumn) flat);
            case NULL, BOOLEAN, INT, LONG, DECIMAL -> ValuePrinter.of(type, flat);
            case FLOAT, DOUBLE -> floating(type, flat);
            default -> strings(type, flat);
        };
        if (!flat.validity().mayHaveNulls()) {
            return present;
        }
        return (row, out) -> {
            if (flat.isNull(row)) {
                out.append(NULL);
            } else {
                present.print(row, out);
            }
        };
    }

    private static ValuePrinter objects(Schema fields, List<Column> columns) {
        byte[][] keys = fields.names().stream().map(JsonPrinters::key).toArray(byte[][]::new);
        ValuePrinter[] values = new ValuePrinter[keys.length];
        Arrays.setAll(values, i -> of(fields.type(i), columns.get(i)));
        return (row, out) -> {
            out.append('{');
            for (int i = 0; i < keys.length; i++) {
                if (i > 0) {
                    out.append(',');
                }
                out.append(keys[i]);
                values[i].print(row, out);
            }
            out.append('}');
        };
    }

    /** Spells a name in quotes, with its colon. */
    static byte[] key(String name) {
        byte[] utf8 = name.getBytes(UTF_8);
        ByteText key = new ByteText(utf8.length + 3);
        quote(utf8, 0, utf8.length, key);
        key.append(':');
        return key.toArray();
    }

    private static ValuePrinter sequences(DataType type, ListColumn lists) {
        // A slice has the elements of its whole block, which must not be flattened for each slice.
        int first = lists.start(0);
        Column spanned = lists.elements().slice(first, lists.start(lists.size()) - first);
        boolean isMap = type.kind() == DataKind.MAP;
        ValuePrinter items =
                isMap ? entries(type.fields(), (StructColumn) spanned.flat()) : of(type.elementType(), spanned);
        return (row, out) -> {
            out.append(isMap ? '{' : '[');
            for (int item = lists.start(row); item < lists.end(row); item++) {
                if (item > lists.start(row)) {
                    out.append(',');
                }
                items.print(item - first, out);
            }
            out.append(isMap ? '}' : ']');
        };
    }

    private static ValuePrinter entries(Schema fields, StructColumn entries) {
        Column keyColumn = entries.fields().get(0).flat();
        ValuePrinter keys = strings(fields.type(0), keyColumn);
        ValuePrinter values = of(fields.type(1), entries.fields().get(1));
        return (entry, out) -> {
            if (keyColumn.isNull(entry)) {
                throw new ValueException("Cannot write a map with a null key as JSON");
            }
            keys.print(entry, out);
            out.append(':');
            values.print(entry, out);
        };
    }

    /** JSON has no NaN or infinity, so those are strings. */
    private static ValuePrinter floating(DataType type, Column flat) {
        ValuePrinter finite = ValuePrinter.of(type, flat);
        ValuePrinter other = strings(type, flat);
        return (row, out) -> {
            double value = flat instanceof DoubleColumn doubles ? doubles.get(row) : ((FloatColumn) flat).get(row);
            (Double.isFinite(value) ? finite : other).print(row, out);
        };
    }

    private static ValuePrinter strings(DataType type, Column flat) {
        if (type.kind() == DataKind.STRING) {
            BytesColumn texts = (BytesColumn) flat;
            return (row, out) -> quote(texts.data(), texts.start(row), texts.end(row), out);
        }
        ValuePrinter spelling = ValuePrinter.of(type, flat);
        return (row, out) -> {
            out.append('"');
            spelling.print(row, out);
            out.append('"');
        };
    }

    private static void quote(byte[] data, int from, int to, ByteText out) {
        out.append('"');
        int start = from;
        int special;
        while ((special = Syntax.findSpecial(data, start, to)) < to) {
            out.append(data, start, special);
            out.append(escape(data[special]));
            start = special + 1;
        }
        out.append(data, start, to);
        out.append('"');
    }

    private static String escape(byte special) {
        return switch (special) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u00" + HexFormat.of().toHexDigits(special);
        };
    }
}
