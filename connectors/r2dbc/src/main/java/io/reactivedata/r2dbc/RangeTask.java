package io.reactivedata.r2dbc;

import io.r2dbc.spi.Row;
import io.reactivedata.block.Block;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.RunScope;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.RowFault;
import io.reactivedata.error.ValueException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Reads one statement through a cursor. The driver's thread only fetches; blocks are built on the worker.
 *
 * @param state the name of a {@link SharedState}, if the read has one
 */
record RangeTask(
        ReadOptions options,
        List<SqlColumn> columns,
        Sql statement,
        long rows,
        @Nullable String state) implements ReadTask {
    private static final int FETCH_ROWS = 4096;
    private static final int VALUE_BYTES = 16;
    private static final long READER_BYTES = 4L << 20;

    @Override
    public TaskEstimate estimate() {
        return TaskEstimate.about(rows, rows * VALUE_BYTES * columns.size()).withReaderBytes(READER_BYTES);
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return BlockReader.flux(() -> new Reader(context));
    }

    private final class Reader implements BlockReader {
        private final ReadContext context;
        private final Dialect dialect = Dialect.of(options.database);
        private final Schema schema =
                Schema.of(columns.stream().map(SqlColumn::field).toList());
        private final Cursor<List<@Nullable Object[]>> batches;
        private int batchRows;
        private long batchBytes;

        Reader(ReadContext context) {
            this.context = context;
            batches = new Cursor<>(Session.stream(
                            options.database,
                            session -> dialect.beginReading(session, state)
                                    .thenMany(session.query(statement, FETCH_ROWS, (row, metadata) -> fetch(row))))
                    .bufferUntil(this::endsBatch)
                    .onErrorMap(error -> Failures.reading(options, error)));
        }

        private @Nullable Object[] fetch(Row row) {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = dialect.fetch(row, i, columns.get(i));
            }
            return values;
        }

        private boolean endsBatch(@Nullable Object[] values) {
            for (Object value : values) {
                batchBytes += bytesOf(value);
            }
            boolean full = ++batchRows >= context.blockRows() || batchBytes >= context.blockBytes();
            if (full) {
                batchRows = 0;
                batchBytes = 0;
            }
            return full;
        }

        @Override
        public @Nullable Block next() {
            return RunScope.current().await(batches.next()).map(this::toBlock).orElse(null);
        }

        private Block toBlock(List<@Nullable Object[]> batch) {
            List<ColumnBuilder> builders = columns.stream()
                    .map(column -> ColumnBuilder.of(column.type(), batch.size()))
                    .toList();
            int kept = 0;
            for (@Nullable Object[] values : batch) {
                if (append(values, builders)) {
                    kept++;
                } else {
                    for (ColumnBuilder builder : builders) {
                        builder.truncate(kept);
                    }
                }
            }
            return Block.of(
                    schema, kept, builders.stream().map(ColumnBuilder::build).toList());
        }

        private boolean append(@Nullable Object[] values, List<ColumnBuilder> builders) {
            for (int i = 0; i < values.length; i++) {
                Object value = values[i];
                try {
                    builders.get(i).appendValue(value == null ? null : dialect.decode(value, columns.get(i)));
                } catch (ValueException e) {
                    reject(values, columns.get(i), e);
                    return false;
                }
            }
            return true;
        }

        private void reject(@Nullable Object[] values, SqlColumn column, ValueException cause) {
            String reason = Failures.reason(cause);
            String remedy = column.match() == SqlColumn.Match.ANY_NUMBER ? ". Give its type with columnType" : "";
            ReadException error = new ReadException(
                    "Cannot read column '" + column.name() + "' of " + options + ": " + reason + remedy,
                    RowFault.inColumn(column.name(), reason).at(options.toString(), null),
                    cause);
            context.reject(new BadRow(options.toString(), null, Arrays.deepToString(values), error));
        }

        @Override
        public void close() {
            batches.cancel();
        }
    }

    private static long bytesOf(@Nullable Object value) {
        if (value instanceof String text) {
            return VALUE_BYTES + (long) text.length();
        } else if (value instanceof byte[] bytes) {
            return VALUE_BYTES + (long) bytes.length;
        } else if (value instanceof Object[] elements) {
            return Arrays.stream(elements).mapToLong(RangeTask::bytesOf).sum();
        }
        return VALUE_BYTES;
    }
}
