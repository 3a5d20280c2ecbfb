package io.reactivedata.csv;

import io.reactivedata.block.DataType;
import io.reactivedata.text.internal.value.Spans;
import io.reactivedata.text.internal.value.TypeEvidence;
import io.reactivedata.text.internal.value.ValueFormat;
import java.util.Collection;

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

    /** Draws the conclusions that need all of one file, which has so many fields in a row. */
    static void endFile(Collection<ColumnEvidence> columns, int width) {
        boolean points = columns.stream().anyMatch(column -> column.isSureOfMark() && column.values.sawPoint());
        boolean commas = columns.stream().anyMatch(column -> column.isSureOfMark() && column.values.sawComma());
        for (ColumnEvidence column : columns) {
            TypeEvidence values = column.values;
            // Beside a column with 0,5 in it, 1.234 is as likely to be over a thousand.
            boolean mayBeGrouped =
                    !values.sawSureMark() && points != commas && (points ? values.sawComma() : values.sawPoint());
            // A quoted empty field is a string, unless its writer quotes everything or could not leave the line empty.
            boolean hasEmptyString = column.sawQuotedEmpty && column.sawUnquoted && width > 1;
            if (mayBeGrouped || hasEmptyString) {
                values.addText();
            }
        }
    }

    private boolean isSureOfMark() {
        return values.sawSureMark() && !values.isText();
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
