package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.expr.Expr;
import io.reactivedata.files.InputFile;
import io.reactivedata.parquet.internal.format.FileSchema;
import io.reactivedata.parquet.internal.format.Node;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.ReadOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/**
 * Reads some columns of one row group.
 *
 * @param index the row group's number in its file
 * @param firstRow the number of rows before it in its file
 * @param fields the node of each requested column
 * @param chunks the chunk of each leaf of those fields
 */
record RowGroupTask(
        InputFile file,
        ReadOptions options,
        int index,
        long firstRow,
        long rows,
        Request request,
        List<Node> fields,
        List<Chunk> chunks)
        implements ReadTask {

    /** The parts of a {@link ScanRequest} that a task needs, with a limit of its own. */
    record Request(Schema columns, List<Expr> filters, long limit, boolean origins) implements Serializable {}

    static RowGroupTask of(
            InputFile file, ReadOptions options, FileSchema schema, Footer.Group group, Request request) {
        List<Node> fields = request.columns.names().stream().map(schema::field).toList();
        List<Chunk> chunks = new ArrayList<>();
        for (Node field : fields) {
            for (Leaf leaf : field.leaves()) {
                chunks.add(group.chunks().get(leaf.index()));
            }
        }
        return new RowGroupTask(
                file, options, group.index(), group.firstRow(), group.rows(), request, fields, List.copyOf(chunks));
    }

    @Override
    public TaskEstimate estimate() {
        long returned = Math.min(rows, request.limit);
        long pages = chunks.stream().mapToLong(Chunk::pageBytes).sum();
        long window = chunks.stream()
                .mapToLong(chunk -> Math.min(chunk.pageBytes(), chunk.pages().length()))
                .max()
                .orElse(0);
        long fetched = Math.min(
                file.readAheadBytes(),
                chunks.stream().mapToLong(chunk -> chunk.pages().length()).sum());
        return new TaskEstimate(
                returned, request.filters.isEmpty(), (long) (returned * bytesPerRow()), pages + window + fetched);
    }

    /** Encoded numbers take less room than they will in a block, and plain strings about the same. */
    double bytesPerRow() {
        double bytes = 0;
        for (Chunk chunk : chunks) {
            bytes += Math.max((double) chunk.uncompressedBytes(), (double) chunk.values() * Long.BYTES);
        }
        return bytes / rows;
    }

    @Override
    public Flux<Block> read(ReadContext context) {
        return BlockReader.flux(() -> new RowGroupReader(this, context));
    }

    List<Span> wantedRows(FileWindow window) throws IOException {
        return request.filters.isEmpty()
                ? List.of(new Span(0, Math.min(rows, request.limit)))
                : new RowSelector(this).select(window);
    }
}
