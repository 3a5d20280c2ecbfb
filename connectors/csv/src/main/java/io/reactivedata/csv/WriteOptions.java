package io.reactivedata.csv;

import io.reactivedata.text.TextCompression;
import java.io.Serializable;
import java.util.function.Consumer;

/** The options of a CSV sink. Only a fresh copy is ever changed. */
final class WriteOptions implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    TextCompression compression = TextCompression.NONE;
    char delimiter = ',';
    boolean header = true;
    boolean crlf;
    boolean byteOrderMark;
    boolean escapesFormulas;
    String nullWord = "";

    private WriteOptions() {}

    static WriteOptions of(TextCompression compression) {
        return new WriteOptions().with(copy -> copy.compression = compression);
    }

    WriteOptions with(Consumer<WriteOptions> change) {
        try {
            WriteOptions copy = (WriteOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
