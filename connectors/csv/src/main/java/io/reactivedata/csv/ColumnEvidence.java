package io.reactivedata.csv;

import io.reactivedata.block.DataType;
import io.reactivedata.text.internal.value.Spans;
import io.reactivedata.text.internal.value.TypeEvidence;
import io.reactivedata.text.internal.value.ValueFormat;

/** What the fields of one column have looked like. */
final class ColumnEvidence {
    private final TypeEvidence values;
    private boolean sawQuotedEmpty;
    private boolean sawUnquoted;

    ColumnEvidence(ValueFormat format) {
        values = new TypeEvidence(format);
    }

    void add(Spans fields, Field field, NullWords nullWords) {
        for (int row = 0; row < fields.rows() && !values.isText(); row++) {
            field.load(fields, row);
            field.trim();
            if (field.isEmpty()) {
                sawQuotedEmpty |= field.isQuoted();
            } else if (!nullWords.match(field)) {
                sawUnquoted |= !field.isQuoted();
                values.add(field.data(), field.from(), field.to());
            }
        }
    }

    /**
     * Ends one file. A quoted empty field is a string, and makes its column text, unless its writer had no other way to
     * spell null: because it quotes everything, or because an empty line is no row.
     */
    void endFile(int width) {
        if (sawQuotedEmpty && sawUnquoted && width > 1) {
            values.addText();
        }
    }

    synchronized void addAll(ColumnEvidence file) {
        values.addAll(file.values);
    }

    synchronized DataType type() {
        return values.type();
    }

    /** Narrows a format to the decimal marks that were seen, since the other one would then group thousands. */
    synchronized ValueFormat narrow(ValueFormat format) {
        boolean comma = format.comma() && (values.sawComma() || !format.point());
        return format.withGuessed(true).withDecimalMarks(format.point() && (values.sawPoint() || !comma), comma);
    }
}
