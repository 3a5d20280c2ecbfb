package io.reactivedata.internal.read;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.snapshot.SnapshotSource;
import java.io.Serializable;

/**
 * What the tasks of a scan need to know of it, in any process.
 *
 * @param source what names the source in errors
 * @param mayReopen whether a task may be closed and opened again
 * @param keepsPositions whether the blocks know their task and offset already, as those of a snapshot do
 */
public record ReadSpec(
        Serializable source,
        Schema columns,
        boolean countsOnly,
        boolean repeatable,
        boolean mayReopen,
        boolean keepsPositions)
        implements Serializable {
    public static ReadSpec of(Scan scan) {
        Source source = scan.read().source();
        return new ReadSpec(
                source,
                scan.request().columns(),
                scan.countsOnly(),
                source.isRepeatable(),
                SnapshotSource.mayReopen(source),
                scan.table() instanceof SnapshotSource);
    }

    /** Returns a copy for another process, which needs only the name of the source. */
    public ReadSpec portable() {
        return new ReadSpec(source.toString(), columns, countsOnly, repeatable, mayReopen, keepsPositions);
    }
}
