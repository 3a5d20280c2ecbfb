package io.reactivedata.json;

import io.reactivedata.block.Schema;
import io.reactivedata.text.internal.TextOptions;
import java.io.Serializable;
import java.util.List;

/**
 * What the tasks of one file read, and how.
 *
 * @param columns all columns of the table
 * @param wanted those that blocks have
 * @param ignoresNewKeys whether a key that is no column is passed over, rather than an error
 */
record JsonScan(
        JsonLayout layout,
        List<JsonColumn> columns,
        Schema wanted,
        boolean ignoresNewKeys,
        boolean origins,
        TextOptions text,
        int maxDepth)
        implements Serializable {
    /** Returns a copy for other wanted columns. */
    JsonScan of(Schema others, boolean withOrigins) {
        return new JsonScan(layout, columns, others, ignoresNewKeys, withOrigins, text, maxDepth);
    }
}
