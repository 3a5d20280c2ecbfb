package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.expr.Expr;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import reactor.core.scheduler.Schedulers;

/** Rows of an {@code id} and a {@code key}, and ways to look at a folder. */
final class Fixtures {
    static final Schema SCHEMA = Schema.of("id", DataType.LONG).and("key", DataType.STRING);

    private Fixtures() {}

    /** Returns one row for each key, with rising ids. */
    static Block rows(long firstId, String... keys) {
        return Block.ofRows(
                SCHEMA,
                IntStream.range(0, keys.length)
                        .mapToObj(i -> Row.of(SCHEMA, firstId + i, keys[i]))
                        .toList());
    }

    static List<Long> ids(Object path) {
        return ids(Connectors.rows(Tsv.source(path)));
    }

    static List<Long> ids(List<Row> rows) {
        return rows.stream().map(row -> row.getLong("id")).toList();
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    /** Returns the relative paths of all files and folders below one. */
    static List<String> tree(Path folder) {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.skip(1)
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> hidden(Path folder) {
        return tree(folder).stream()
                .filter(path -> StorePaths.segments(path).stream().anyMatch(StorePaths::isHidden))
                .toList();
    }

    /** Writes a file as another tool would. */
    static Path file(Path folder, String relative, String header, String... lines) throws IOException {
        Path file = folder.resolve(relative);
        Files.createDirectories(file.getParent());
        String rows = Stream.of(lines).map(line -> line + "\n").collect(Collectors.joining());
        return Files.writeString(file, header + "\n" + rows + "#" + lines.length);
    }

    static Path idFile(Path folder, String relative, long id) throws IOException {
        return file(folder, relative, "id:long", Long.toString(id));
    }

    static Table open(Source source, Expr... filters) {
        return source.open(
                        new OpenRequest(List.of(filters), name -> Optional.empty(), false, Schedulers.boundedElastic()))
                .block();
    }

    static WriteContext computedFrom(Table input, Schema schema) {
        return new WriteContext(UUID.randomUUID().toString(), 0, 0, schema, List.of(input));
    }

    /** Stages rows, and returns what commits them. */
    static Runnable staged(Sink sink, WriteContext context, Block rows) {
        Transaction transaction = sink.begin(context).block();
        List<WriteResult> results = Connectors.stage(transaction, rows);
        return () -> transaction.commit(results).block();
    }

    static Runnable staged(Sink sink, Block rows) {
        return staged(sink, Connectors.writeContext(rows.schema()), rows);
    }
}
