package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.test.Connectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import reactor.core.scheduler.Schedulers;

/** The outcome of a read that sets bad rows aside. */
record Reading(Schema schema, List<Block> blocks, List<BadRow> rejects) {
    static Reading of(Source source) {
        return of(source, name -> Optional.empty());
    }

    static Reading of(Source source, Function<String, Optional<DataType>> expectedType) {
        Table table = source.open(new OpenRequest(List.of(), expectedType, true, Schedulers.immediate()))
                .block();
        List<Block> blocks = new ArrayList<>();
        List<BadRow> rejects = new ArrayList<>();
        ReadContext context = new ReadContext() {
            @Override
            public int blockRows() {
                return 50;
            }

            @Override
            public void reject(BadRow row) {
                rejects.add(row);
            }
        };
        for (ReadTask task :
                Connectors.scan(table, new ScanRequest(table.schema(), List.of(), Long.MAX_VALUE, 0, true))) {
            task.read(context).doOnNext(blocks::add).blockLast();
        }
        return new Reading(table.schema(), blocks, rejects);
    }

    List<Row> rows() {
        return Connectors.rows(blocks);
    }

    List<Object> column(String name) {
        return rows().stream().map(row -> row.get(name)).toList();
    }

    List<Long> lines() {
        return blocks.stream()
                .flatMap(block -> IntStream.range(0, block.rowCount())
                        .mapToObj(block.origins().orElseThrow()::line))
                .toList();
    }

    List<Long> rejectedLines() {
        return rejects.stream().map(BadRow::line).toList();
    }
}
