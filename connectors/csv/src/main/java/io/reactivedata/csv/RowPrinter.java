package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.WriteException;
import io.reactivedata.text.internal.value.ByteText;
import io.reactivedata.text.internal.value.ValuePrinter;
import java.util.Arrays;

/** Spells rows as CSV. It has no state, so any thread may use it. */
final class RowPrinter {
    private static final char QUOTE = '"';
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    /** The full-width forms, which spreadsheets in East Asian locales take for the same signs. */
    private static final String WIDE_FORMULA_STARTS = "\uFF1D\uFF0B\uFF0D\uFF20";

    private final Schema schema;
    private final WriteOptions options;
    private final byte[] nullWord;
    private final boolean[] needsQuotes = new boolean[256];

    /** Whether numbers and dates may hold the delimiter. */
    private final boolean checksAllTypes;

    RowPrinter(Schema schema, WriteOptions options) {
        this.schema = schema;
        this.options = options;
        requireFlat(schema);
        // The usual delimiters are all quoted, so that no reader's guess splits a value.
        (",;\t|\"\r\n" + options.delimiter).chars().forEach(character -> needsQuotes[character] = true);
        checksAllTypes = ",;\t|".indexOf(options.delimiter) < 0;
        byte[] word = options.nullWord.getBytes(UTF_8);
        if (hasSyntax(word, 0, word.length)) {
            throw new WriteException("Cannot write null as '" + options.nullWord + "': it would need quotes");
        }
        // An empty line is no row.
        nullWord = word.length == 0 && schema.size() == 1 ? new byte[] {QUOTE, QUOTE} : word;
    }

    private static void requireFlat(Schema schema) {
        if (schema.size() == 0) {
            throw new SchemaException("Cannot write CSV without columns");
        }
        for (SchemaField field : schema.fields()) {
            if (field.type().isNested()) {
                throw new SchemaException("Cannot write column '" + field.name() + "' of " + field.type()
                        + " as CSV, which has no nested types. Drop or flatten it, or write JSON or Parquet");
            }
        }
    }

    /** Returns what comes before a file's rows. */
    byte[] preamble() {
        ByteText out = new ByteText(0);
        out.append(options.byteOrderMark ? BYTE_ORDER_MARK : "");
        for (int i = 0; options.header && i < schema.size(); i++) {
            byte[] name = schema.names().get(i).getBytes(UTF_8);
            printText(name, 0, name.length, options.escapesFormulas, out);
            endField(i, out);
        }
        return out.toArray();
    }

    void print(Block block, ByteText out) {
        Column[] columns = block.columns().stream().map(Column::flat).toArray(Column[]::new);
        ValuePrinter[] printers = new ValuePrinter[columns.length];
        Arrays.setAll(printers, i -> printer(schema.field(i), columns[i]));
        for (int row = 0; row < block.rowCount(); row++) {
            for (int i = 0; i < columns.length; i++) {
                if (columns[i].isNull(row)) {
                    out.append(nullWord);
                } else {
                    printers[i].print(row, out);
                }
                endField(i, out);
            }
        }
    }

    private ValuePrinter printer(SchemaField field, Column column) {
        if (field.type().kind() == DataKind.STRING) {
            BytesColumn strings = (BytesColumn) column;
            return (row, out) ->
                    printText(strings.data(), strings.start(row), strings.end(row), options.escapesFormulas, out);
        }
        ValuePrinter plain = ValuePrinter.of(field.type(), column);
        boolean binary = field.type().kind() == DataKind.BINARY;
        if (!binary && !checksAllTypes) {
            return plain;
        }
        ByteText spelt = new ByteText(0);
        return (row, out) -> {
            spelt.truncate(0);
            plain.print(row, spelt);
            printText(spelt.data(), 0, spelt.length(), binary && options.escapesFormulas, out);
        };
    }

    private void endField(int field, ByteText out) {
        if (field < schema.size() - 1) {
            out.append(options.delimiter);
            return;
        }
        if (options.crlf) {
            out.append('\r');
        }
        out.append('\n');
    }

    private void printText(byte[] data, int from, int to, boolean escapesFormulas, ByteText out) {
        boolean formula = escapesFormulas && isFormula(data, from, to);
        if (!formula && !needsQuotes(data, from, to)) {
            out.append(data, from, to);
            return;
        }
        out.append(QUOTE);
        if (formula) {
            out.append('\'');
        }
        int copied = from;
        for (int at = from; at < to; at++) {
            if (data[at] == QUOTE) {
                out.append(data, copied, at + 1);
                copied = at;
            }
        }
        out.append(data, copied, to);
        out.append(QUOTE);
    }

    /** Besides syntax, quotes keep what a reader would take for null, for padding or for a byte order mark. */
    private boolean needsQuotes(byte[] data, int from, int to) {
        return from == to
                || data[from] == ' '
                || data[to - 1] == ' '
                || data[from] == (byte) 0xEF
                || hasSyntax(data, from, to)
                || (to - from == nullWord.length && Arrays.equals(data, from, to, nullWord, 0, nullWord.length));
    }

    private boolean hasSyntax(byte[] data, int from, int to) {
        boolean found = false;
        for (int at = from; at < to; at++) {
            found |= needsQuotes[data[at] & 0xFF];
        }
        return found;
    }

    /** Looks past spaces, which a spreadsheet may trim. */
    private static boolean isFormula(byte[] data, int from, int to) {
        int first = from;
        while (first < to && data[first] == ' ') {
            first++;
        }
        if (first == to || data[first] >= 0) {
            return first < to && FORMULA_STARTS.indexOf(data[first]) >= 0;
        }
        return WIDE_FORMULA_STARTS.indexOf(new String(data, first, Math.min(3, to - first), UTF_8).charAt(0)) >= 0;
    }
}
