package io.reactivedata;

import io.reactivedata.block.WriteResult;
import io.reactivedata.internal.exec.Written;
import java.util.List;

/** What a write has committed. */
public final class WriteSummary {
    private final List<WriteResult> results;
    private final long rejectedRows;

    WriteSummary(Written written) {
        this.results = written.parts();
        this.rejectedRows = written.rejectedRows();
    }

    public long rows() {
        return results.stream().mapToLong(WriteResult::rows).sum();
    }

    public long bytes() {
        return results.stream().mapToLong(WriteResult::bytes).sum();
    }

    /** Returns the parts, in the order in which they were finished. */
    public List<WriteResult> results() {
        return results;
    }

    /** Returns how many rows went to the {@link Dataset#onBadRows rejects} of the steps before the write. */
    public long rejectedRows() {
        return rejectedRows;
    }

    @Override
    public String toString() {
        return rows() + " rows, " + bytes() + " bytes in " + results.size() + (results.size() == 1 ? " part" : " parts")
                + (rejectedRows > 0 ? ", " + rejectedRows + " rejected" : "");
    }
}
