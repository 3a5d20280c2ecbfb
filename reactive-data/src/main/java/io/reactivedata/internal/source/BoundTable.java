package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.RowFault;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.operator.RowCheck;
import io.reactivedata.internal.plan.ColumnOps;
import java.util.List;
import java.util.Set;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A table whose rows are proved to bind to a class as they are read, so that one that does not is a fault of the input,
 * with its line, and not of some later step.
 */
record BoundTable(Table table, ColumnOps.Convert convert, String name) implements Table {
    static BoundTable of(Table table, Class<?> type, String name) {
        Binding<?> binding = Binding.of(type);
        // Text without rows may well have no columns either.
        Schema input = table.schema().size() == 0 ? binding.schema() : table.schema();
        return new BoundTable(table, new ColumnOps.Convert(binding.match(input), type), name);
    }

    @Override
    public Schema schema() {
        return convert.schema(table.schema());
    }

    @Override
    public boolean isRemote() {
        return table.isRemote();
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        Schema stored = table.schema();
        Set<String> needed = convert.needs(Set.of(), stored);
        Schema input =
                stored.select(stored.names().stream().filter(needed::contains).toList());
        return table.scan(new ScanRequest(input, List.of(), Long.MAX_VALUE, request.parallelism(), true))
                .map(tasks -> tasks.stream()
                        .<ReadTask>map(task -> new BindingTask(task, input, convert, name))
                        .toList());
    }

    private record BindingTask(ReadTask task, Schema input, ColumnOps.Convert convert, String name)
            implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            TaskEstimate unchecked = task.estimate();
            return TaskEstimate.about(unchecked.rows(), unchecked.bytes()).withReaderBytes(unchecked.readerBytes());
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            Flux<Block> blocks = task.read(context).filter(block -> block.rowCount() > 0);
            return input.size() == 0
                    ? blocks.handle((block, sink) ->
                            sink.error(new ReadException("Cannot read " + name + ": its rows have no columns")))
                    : blocks.map(RowCheck.of(convert, input, row -> context.reject(asUnreadable(row))));
        }

        private BadRow asUnreadable(BadRow row) {
            RowFault fault = row.error().rowFault().orElseThrow();
            String message =
                    "Cannot read " + name + (row.line() == null ? "" : ", line " + row.line()) + ": " + fault.reason();
            return new BadRow(row.file(), row.line(), row.raw(), new ReadException(message, fault, row.error()));
        }
    }
}
