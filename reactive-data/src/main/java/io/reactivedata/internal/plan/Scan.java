package io.reactivedata.internal.plan;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An opened source, and what is wanted of it.
 *
 * @param countsOnly whether nothing but the number of rows matters, so that a task that knows it need not run
 */
public record Scan(
        Plan.Read read,
        Table table,
        ScanRequest request,
        @Nullable Rejects rejects,
        boolean countsOnly) {
    private static final int SPARE_REMOTE_TASKS = 6;

    static Scan everything(Plan.Read read, Table table, @Nullable Rejects rejects) {
        ScanRequest request =
                new ScanRequest(table.schema(), List.of(), Long.MAX_VALUE, read.parallelism(), rejects != null);
        return new Scan(read, table, request, rejects, false);
    }

    /** Returns how many tasks may be under way. Of those that wait for a network, about half are computing at best. */
    public int concurrency(int threads) {
        if (read.concurrency() > 0) {
            return read.concurrency();
        }
        return table.isRemote() ? 2 * threads + SPARE_REMOTE_TASKS : threads;
    }

    Scan withColumns(Schema columns) {
        return asking(columns, request.filters(), request.limit());
    }

    Scan withFilters(List<Expr> filters) {
        return asking(request.columns(), filters, request.limit());
    }

    Scan withLimit(long limit) {
        return asking(request.columns(), request.filters(), limit);
    }

    Scan counting() {
        return new Scan(read, table, request, rejects, true);
    }

    private Scan asking(Schema columns, List<Expr> filters, long limit) {
        ScanRequest narrower = new ScanRequest(columns, filters, limit, request.parallelism(), request.origins());
        return new Scan(read, table, narrower, rejects, countsOnly);
    }
}
