package io.reactivedata.csv;

import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.text.internal.value.ValueFormat;
import java.io.Serializable;
import java.util.List;

/**
 * What the tasks of one file read, and how.
 *
 * @param width the number of fields in a row
 * @param columns where each column of the schema comes from
 */
record CsvScan(Dialect dialect, int width, NullWords nullWords, Schema schema, List<Wanted> columns, boolean origins)
        implements Serializable {
    /** A column, and its place in a row, which is -1 if this file lacks it. */
    record Wanted(SchemaField column, int field, ValueFormat format) implements Serializable {}
}
