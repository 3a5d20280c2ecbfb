package io.reactivedata.internal.write;

import io.reactivedata.block.WriteResult;
import java.util.List;

/**
 * What one write did.
 *
 * @param parts those of its last epoch
 * @param rejectedRows how many rows were set aside on their way to it
 */
public record Written(List<WriteResult> parts, long rows, long bytes, long rejectedRows) {
    public static final Written NOTHING = of(List.of(), 0);

    static Written of(List<WriteResult> parts, long rejectedRows) {
        return new Written(
                parts,
                parts.stream().mapToLong(WriteResult::rows).sum(),
                parts.stream().mapToLong(WriteResult::bytes).sum(),
                rejectedRows);
    }

    public Written then(Written next) {
        return new Written(next.parts, rows + next.rows, bytes + next.bytes, rejectedRows + next.rejectedRows);
    }
}
