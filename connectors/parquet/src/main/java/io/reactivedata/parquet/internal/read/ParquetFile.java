package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.files.InputFile;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.parquet.internal.format.ReadOptions;
import java.util.ArrayList;
import java.util.List;

/** A file whose footer has been read. Each row group that may hold wanted rows becomes a task, or a few if it is large. */
record ParquetFile(InputFile file, ReadOptions options, Footer footer) implements InspectedFile {
    @Override
    public Schema schema() {
        return footer.schema().schema();
    }

    @Override
    public List<ReadTask> tasks(ScanRequest scan) {
        List<ReadTask> tasks = new ArrayList<>();
        for (Footer.Group group : footer.rowGroups()) {
            // How many rows pass a filter is not known here, so then no limit can be applied.
            long limit = scan.filters().isEmpty() ? scan.limit() - group.firstRow() : Long.MAX_VALUE;
            if (limit <= 0) {
                break;
            }
            RowGroupTask.Request request =
                    new RowGroupTask.Request(scan.columns(), scan.filters(), limit, scan.origins());
            List<RowGroupTask> shares = RowGroupTask.of(file, options, footer.schema(), group, request);
            if (scan.filters().isEmpty() || new RowSelector(shares.get(0)).mightMatch()) {
                tasks.addAll(shares);
            }
        }
        return tasks;
    }

    @Override
    public String wideningAdvice(DataType stored) {
        return hasTimestamps(stored) ? "For a timestamp, set a coarser timestampUnit on the source" : "";
    }

    private static boolean hasTimestamps(DataType type) {
        return type.isNested()
                ? type.fields().fields().stream().anyMatch(field -> hasTimestamps(field.type()))
                : type.kind() == DataKind.TIMESTAMP || type.kind() == DataKind.INSTANT;
    }
}
