package io.reactivedata.http;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.json.Json;
import io.reactivedata.json.JsonBatches;
import io.reactivedata.json.JsonSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An API as one run sees it. The pages that were sampled are its first rows, and are not asked for again. */
record PagedTable(JsonBatches batches, List<Pager.Page> sampled, Pager rest) implements Table, Serializable {
    /** No more of a sample is looked at. */
    private static final int SAMPLE_BYTES = 4 << 20;

    /** Nothing tells how many pages are left. */
    private static final int ASSUMED_ROWS = 100_000;

    private static final int ASSUMED_ROW_BYTES = 200;

    static PagedTable open(PageOptions options, OpenRequest request) throws IOException {
        Pager pager = new Pager(options);
        List<Pager.Page> sampled = new ArrayList<>();
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        int wanted = options.schema == null ? options.samplePages : 0;
        // Some APIs filter a page after they have cut it, so an empty one need not be the last.
        while (pager.hasNext() && sampled.size() < wanted && sample.size() < SAMPLE_BYTES) {
            Pager.Page page = pager.next();
            if (page.rows() > 0) {
                sampled.add(page);
                sample.writeBytes(page.lines());
            }
        }
        return new PagedTable(jsonOf(options).batches(sample.toByteArray(), request), List.copyOf(sampled), pager);
    }

    private static JsonSource jsonOf(PageOptions options) {
        JsonSource json = Json.source(options.url.withoutQuery());
        for (Map.Entry<String, DataType> column : options.columnTypes.entrySet()) {
            json = json.columnType(column.getKey(), column.getValue());
        }
        return options.schema == null ? json : json.schema(options.schema);
    }

    @Override
    public Schema schema() {
        return batches.schema();
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        long limit = request.filters().isEmpty() ? request.limit() : Long.MAX_VALUE;
        return Mono.just(List.of(new AllPages(this, request.columns(), request.origins(), limit)));
    }

    private record AllPages(PagedTable table, Schema columns, boolean origins, long limit) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            long rows = table.rest.hasNext()
                    ? ASSUMED_ROWS
                    : table.sampled.stream().mapToLong(Pager.Page::rows).sum();
            long held = table.sampled.stream()
                    .mapToLong(page -> page.lines().length)
                    .sum();
            return TaskEstimate.about(rows, rows * ASSUMED_ROW_BYTES).withReaderBytes(held);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return Flux.defer(() -> {
                AtomicLong rows = new AtomicLong();
                Flux<Pager.Page> later = Flux.generate(table.rest::copy, (pager, pages) -> {
                    if (pager.hasNext() && rows.get() < limit) {
                        pages.next(pager.next());
                    } else {
                        pages.complete();
                    }
                    return pager;
                });
                return Flux.fromIterable(table.sampled)
                        .concatWith(later)
                        .concatMap(page -> table.batches.read(page.name(), page.lines(), columns, origins, context), 0)
                        .doOnNext(block -> rows.addAndGet(block.rowCount()));
            });
        }
    }
}
