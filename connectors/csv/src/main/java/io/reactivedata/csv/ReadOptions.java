package io.reactivedata.csv;

import io.reactivedata.error.ReadException;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.value.ValueFormat;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of a CSV source; one that is null is guessed. Only a fresh copy is ever changed. */
final class ReadOptions implements Serializable, Cloneable {
    static final ReadOptions DEFAULT = new ReadOptions();

    private static final long serialVersionUID = 1;

    @Nullable
    Integer delimiter;

    int quote = '"';

    @Nullable
    Integer escape;

    @Nullable
    Boolean trims;

    @Nullable
    Boolean header;

    @Nullable
    Integer skipLines;

    @Nullable
    List<String> columnNames;

    @Nullable
    Character decimalMark;

    NullWords nullWords = NullWords.USUAL;

    private ReadOptions() {}

    ReadOptions with(Consumer<ReadOptions> change) {
        try {
            ReadOptions copy = (ReadOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the dialect with a delimiter, before anything else is guessed. */
    Dialect dialect(int chosenDelimiter) {
        int chosenEscape = escape == null || escape == quote ? Dialect.NONE : escape;
        if (chosenDelimiter == quote || chosenDelimiter == chosenEscape) {
            throw new ReadException(
                    "Cannot use '" + (char) chosenDelimiter + "' both as the delimiter and as the quote or escape");
        }
        return new Dialect(chosenDelimiter, quote, chosenEscape, Boolean.TRUE.equals(trims));
    }

    /** Returns how values may be spelt in a dialect. */
    ValueFormat valueFormat(TextOptions text, Dialect dialect) {
        return decimalMark == null
                ? text.format().withDecimalMarks(true, dialect.delimiter() != ',')
                : text.format().withDecimalMarks(decimalMark == '.', decimalMark == ',');
    }
}
