package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.DataException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes small files and reads them back. */
abstract class CsvFixture {
    @TempDir
    Path folder;

    /** Writes the files 1.csv, 2.csv and so on, and returns a source of them. */
    CsvSource csv(String... files) {
        return csv(Arrays.stream(files).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    CsvSource csv(byte[]... files) {
        try {
            List<String> paths = new ArrayList<>();
            for (byte[] file : files) {
                paths.add(Files.write(folder.resolve((paths.size() + 1) + ".csv"), file)
                        .toString());
            }
            return Csv.source(paths);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String schema(Source source) {
        return Connectors.open(source).schema().toString();
    }

    static List<List<Object>> rows(Source source) {
        return Connectors.rows(source).stream().map(CsvFixture::values).toList();
    }

    static List<Object> values(Row row) {
        return IntStream.range(0, row.schema().size()).mapToObj(row::get).toList();
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static void assertRefused(Source source, String... parts) {
        assertThatThrownBy(() -> rows(source)).isInstanceOf(DataException.class).hasMessageContainingAll(parts);
    }

    static List<ReadTask> tasksWithOrigins(Source source) {
        Table table = Connectors.open(source);
        return Connectors.scan(table, new ScanRequest(table.schema(), List.of(), Long.MAX_VALUE, 0, true));
    }

    /** The good rows with their lines, and the bad rows as "line: text". */
    record Outcome(List<List<Object>> rows, List<Long> lines, List<String> rejects) implements ReadContext {
        static Outcome of(Source source) {
            return of(tasksWithOrigins(source));
        }

        static Outcome of(List<ReadTask> tasks) {
            Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            tasks.forEach(task -> task.read(outcome).doOnNext(outcome::add).blockLast());
            return outcome;
        }

        private void add(Block block) {
            for (int row = 0; row < block.rowCount(); row++) {
                rows.add(values(block.row(row)));
                lines.add(block.origins().orElseThrow().line(row));
            }
        }

        @Override
        public int blockRows() {
            return 7;
        }

        @Override
        public void reject(BadRow row) {
            rejects.add(row.line() + ": " + row.raw());
        }
    }
}
