package io.reactivedata.parquet.internal.read;

import java.io.Serializable;

/** A range of a file's bytes, or of a row group's rows. */
record Span(long start, long length) implements Serializable {
    long end() {
        return start + length;
    }
}
