package io.reactivedata;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.monitor.internal.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Lays out rows as a table for a terminal or a log. */
final class Preview {
    private Preview() {}

    /** @param schema asked only if there is no block to tell it */
    static Mono<String> of(Flux<Block> rows, Mono<Schema> schema) {
        return rows.collectList()
                .flatMap(blocks -> blocks.isEmpty()
                        ? schema.map(columns -> table(columns, blocks))
                        : Mono.just(table(blocks.get(0).schema(), blocks)));
    }

    private static String table(Schema schema, List<Block> blocks) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(cells(schema, schema.names()::get));
        lines.add(cells(schema, column -> schema.type(column).toString()));
        for (Block block : blocks) {
            for (int row = 0; row < block.rowCount(); row++) {
                lines.add(cells(schema, block.row(row)::getText));
            }
        }
        return TextTable.of(lines, 2, column -> schema.type(column).isNumeric());
    }

    private static List<String> cells(Schema schema, IntFunction<String> text) {
        return IntStream.range(0, schema.size()).mapToObj(text).toList();
    }
}
