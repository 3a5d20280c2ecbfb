package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.ReadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Consecutive ids and their text in tasks of given sizes, with a record of what the engine does to them. */
public final class ProbeSource implements Source, Table {
    private static final long serialVersionUID = 1;
    public static final Schema SCHEMA = Schema.of("id", DataType.LONG).and("text", DataType.STRING);

    /** Runs on the worker before a block is read. */
    public interface Hook {
        void beforeBlock(int task, long firstId) throws Exception;
    }

    public final AtomicInteger opens = new AtomicInteger();
    public final AtomicInteger started = new AtomicInteger();
    public final AtomicInteger closed = new AtomicInteger();
    public final AtomicLong rowsRead = new AtomicLong();
    public final AtomicReference<OpenRequest> openRequest = new AtomicReference<>();
    public final AtomicReference<ScanRequest> scanRequest = new AtomicReference<>();
    private final List<Integer> taskRows;
    private Hook hook = (task, firstId) -> {};
    private boolean exact = true;
    private long readerBytes;
    private LongPredicate bad = id -> false;

    public ProbeSource(List<Integer> taskRows) {
        this.taskRows = taskRows;
    }

    public static ProbeSource of(int tasks, int rowsEach) {
        return new ProbeSource(Collections.nCopies(tasks, rowsEach));
    }

    public ProbeSource with(Hook beforeBlock) {
        hook = beforeBlock;
        return this;
    }

    public ProbeSource readerBytes(long bytes) {
        readerBytes = bytes;
        return this;
    }

    /** Reports the multiples of a number as bad rows. */
    public ProbeSource rejecting(int divisor) {
        bad = id -> id % divisor == 0;
        return estimated();
    }

    public ProbeSource estimated() {
        exact = false;
        return this;
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        opens.incrementAndGet();
        openRequest.set(request);
        return Mono.just(this);
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        scanRequest.set(request);
        List<ReadTask> tasks = new ArrayList<>();
        long first = 0;
        for (int rows : taskRows) {
            tasks.add(new Part(this, tasks.size(), first, rows, request.origins()));
            first += rows;
        }
        return Mono.just(tasks);
    }

    @Override
    public String toString() {
        return "probe";
    }

    private record Part(ProbeSource source, int number, long first, int rows, boolean origins) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return new TaskEstimate(
                    source.exact ? rows : rows + rows / 10, source.exact, 20L * rows, source.readerBytes);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return BlockReader.flux(() -> {
                source.started.incrementAndGet();
                return new BlockReader() {
                    private long next = first;

                    @Override
                    public Block next() throws IOException {
                        long end = Math.min(next + context.blockRows(), first + rows);
                        Block block = end == next ? null : block(next, end);
                        LongStream.range(next, end)
                                .filter(source.bad)
                                .forEach(id ->
                                        context.reject(new BadRow(null, id, "row " + id, new ReadException("bad"))));
                        next = end;
                        return block;
                    }

                    @Override
                    public void close() {
                        source.closed.incrementAndGet();
                    }
                };
            });
        }

        private Block block(long from, long to) throws IOException {
            try {
                source.hook.beforeBlock(number, from);
            } catch (Exception e) {
                throw new IOException(e.getMessage(), e);
            }
            source.rowsRead.addAndGet(to - from);
            long[] ids = LongStream.range(from, to).filter(source.bad.negate()).toArray();
            Block block = Block.ofRows(
                    SCHEMA,
                    Arrays.stream(ids)
                            .mapToObj(id -> Row.of(SCHEMA, id, "row " + id))
                            .toList());
            Column lines =
                    LongColumn.of(Arrays.stream(ids).map(id -> id - first + 1).toArray());
            return origins ? block.withOrigins(RowOrigins.of("part-" + number, lines)) : block;
        }
    }
}
