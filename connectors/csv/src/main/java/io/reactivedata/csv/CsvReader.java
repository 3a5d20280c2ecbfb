package io.reactivedata.csv;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongBuilder;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.csv.RowBatch.Malformed;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.TextBuffer;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one piece of a file into blocks. Bad rows are reported in the order of their lines. */
final class CsvReader implements BlockReader {
    private final TextBuffer text;
    private final CsvScan scan;
    private final ReadContext context;
    private final RowBatch batch;
    private final List<ColumnReader> columns;

    CsvReader(TextBuffer text, CsvScan scan, ReadContext context) {
        this.text = text;
        this.scan = scan;
        this.context = context;
        batch = new RowBatch(text, scan.dialect(), scan.width());
        columns = scan.columns().stream()
                .map(wanted -> new ColumnReader(wanted, scan, text.allowsWindows1252()))
                .toList();
    }

    @Override
    public @Nullable Block next() throws IOException {
        while (batch.next(context.blockRows())) {
            if (batch.rows() == 0) {
                rejectMalformed();
                continue;
            }
            BlockBuilder block = new BlockBuilder();
            do {
                block.addBatch();
                rejectMalformed();
            } while (block.room() > 0 && batch.next(block.room()));
            if (block.hasGoodRows()) {
                return block.build();
            }
        }
        return null;
    }

    private void rejectMalformed() throws IOException {
        Malformed record = batch.malformed();
        if (record != null) {
            context.reject(text.badRow(record.breaks(), record.from(), record.to(), record.flaw()));
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    /** One block, whose size is planned from its first batch so that its arrays seldom grow. */
    private final class BlockBuilder {
        private final int plannedRows = planRows();
        private final List<ColumnBuilder> values = columns.stream()
                .map(column -> column.newBuilder(batch, plannedRows))
                .toList();
        private final LongBuilder lines =
                (LongBuilder) ColumnBuilder.of(DataType.LONG, scan.origins() ? plannedRows : 0);
        private final BitSet rejected = new BitSet();
        private int rows;
        private long bytes;

        private int planRows() {
            double rowText = (double) batch.bytes() / batch.rows();
            double rowMemory = Math.max(rowText, Long.BYTES * (double) columns.size());
            double ahead = 1.1 * (double) text.bytesAhead() / rowText;
            double rowsWanted = Math.min(batch.rows() + ahead, (double) context.blockBytes() / rowMemory);
            return Math.max(batch.rows(), (int) Math.min(Math.ceil(rowsWanted), context.blockRows()));
        }

        int room() {
            return bytes < context.blockBytes() ? plannedRows - rows : 0;
        }

        void addBatch() throws IOException {
            Map<Integer, Flaw> misfits = new TreeMap<>();
            boolean allUtf8 = batch.isUtf8();
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).read(batch, allUtf8, values.get(i), misfits);
            }
            for (Map.Entry<Integer, Flaw> misfit : misfits.entrySet()) {
                int row = misfit.getKey();
                context.reject(
                        text.badRow(batch.breaksBefore(row), batch.start(row), batch.end(row), misfit.getValue()));
                rejected.set(rows + row);
            }
            for (int row = 0; scan.origins() && row < batch.rows(); row++) {
                lines.append(text.lineNumber(batch.breaksBefore(row)));
            }
            rows += batch.rows();
            bytes += batch.bytes();
        }

        boolean hasGoodRows() {
            return rejected.cardinality() < rows;
        }

        Block build() {
            List<Column> built = values.stream().map(ColumnBuilder::build).toList();
            Block block = Block.of(scan.schema(), rows, built);
            if (scan.origins()) {
                block = block.withOrigins(RowOrigins.of(text.name(), lines.build()));
            }
            if (rejected.isEmpty()) {
                return block;
            }
            int[] good =
                    IntStream.range(0, rows).filter(row -> !rejected.get(row)).toArray();
            return block.take(good, good.length);
        }
    }
}
