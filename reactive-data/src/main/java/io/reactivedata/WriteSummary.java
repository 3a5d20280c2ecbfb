package io.reactivedata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.reactivedata.block.WriteResult;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.write.Written;
import java.util.List;

/** What a write has committed. Jackson writes its counts, and not its parts, which name the server's paths. */
public final class WriteSummary {
    private final Written written;

    WriteSummary(Written written) {
        this.written = written;
    }

    /** Returns the rows that were written, without the rejected ones. */
    @JsonProperty
    public long rows() {
        return written.rows();
    }

    /** Returns the size of all parts, as the sink counts it. */
    @JsonProperty
    public long bytes() {
        return written.bytes();
    }

    /** Returns the parts, in the order in which they were finished. Of several epochs, only the last one's. */
    public List<WriteResult> results() {
        return written.parts();
    }

    /** Returns how many rows went to the {@link Dataset#onBadRows rejects} of the steps before the write. */
    @JsonProperty
    public long rejectedRows() {
        return written.rejectedRows();
    }

    @Override
    public String toString() {
        return Plural.of(rows(), "row") + ", " + Plural.of(bytes(), "byte") + " in "
                + Plural.of(results().size(), "part") + (rejectedRows() > 0 ? ", " + rejectedRows() + " rejected" : "");
    }
}
