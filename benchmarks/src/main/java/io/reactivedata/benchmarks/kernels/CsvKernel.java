package io.reactivedata.benchmarks.kernels;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.reactivedata.Dataset;
import io.reactivedata.block.Schema;
import io.reactivedata.csv.Csv;
import io.reactivedata.csv.CsvSource;
import java.io.IOException;
import java.time.LocalDate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** Parsing CSV of known types, beside FastCSV. */
public class CsvKernel extends FileKernel {
    private final CsvSource source = Csv.source(inputs.csv().toString());
    private final Schema schema = requireNonNull(Dataset.read(source).schema().block());

    @Benchmark
    public void ours(Blackhole sink) {
        read(source.schema(schema), sink);
    }

    @Benchmark
    public void fastCsv(Blackhole sink) throws IOException {
        try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(inputs.csv())) {
            rows.skipLines(1);
            for (CsvRecord row : rows) {
                for (int column = 0; column < schema.size(); column++) {
                    String field = row.getField(column);
                    switch (schema.type(column).kind()) {
                        case INT, LONG -> sink.consume(Long.parseLong(field));
                        case DOUBLE -> sink.consume(Double.parseDouble(field));
                        case DATE -> sink.consume(date(field));
                        default -> sink.consume(field);
                    }
                }
            }
        }
    }

    /** Spares FastCSV's side the cost of a {@code DateTimeFormatter}. */
    private static LocalDate date(String iso) {
        return LocalDate.of(
                Integer.parseInt(iso, 0, 4, 10), Integer.parseInt(iso, 5, 7, 10), Integer.parseInt(iso, 8, 10, 10));
    }
}
