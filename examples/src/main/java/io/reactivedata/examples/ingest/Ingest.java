package io.reactivedata.examples.ingest;

import static java.util.Objects.requireNonNull;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Write;
import io.reactivedata.WriteSummary;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.error.DataException;
import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * Stores a CSV, JSON or Parquet file or folder as Parquet in {@code OUTPUT/data}, and a profile of each of its columns in
 * {@code OUTPUT/profile}. The rows stream through once, so the input may be far larger than the heap.
 */
public final class Ingest {
    private static final int PREVIEW_ROWS = 5;

    private Ingest() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** The pipeline. Building it touches nothing; when it runs, both outputs are staged before either is committed. */
    static Job pipeline(Source source, Schema schema, Path output, Progress progress) {
        Write<Row> data = Dataset.read(source)
                .mapBlocks(schema, progress::count)
                .write(Parquet.sink(output.resolve("data").toString()));

        Write<ColumnProfile> profile = data.preserveData()
                .aggregate(ColumnProfile.aggregates(schema))
                .flatMap(ColumnProfile.class, totals -> ColumnProfile.all(schema, totals))
                .write(Parquet.sink(output.resolve("profile").toString()));

        return Job.of(data, profile);
    }

    /** Returns the exit code. */
    static int run(List<String> args, PrintStream out, PrintStream err) {
        try {
            if (args.size() == 2) {
                ingest(Path.of(args.get(0)), Path.of(args.get(1)), out);
            } else if (args.isEmpty()) {
                Path folder = Files.createTempDirectory("ingest-");
                ingest(Sample.writeTo(folder.resolve("trips")), folder.resolve("output"), out);
            } else {
                err.println("Usage: examples/run ingest [INPUT OUTPUT]");
                return 2;
            }
            return 0;
        } catch (DataException | InvalidPathException e) {
            err.println(e.getMessage());
            return 1;
        } catch (IOException e) {
            err.println("Cannot use a file: " + e);
            return 1;
        }
    }

    private static void ingest(Path input, Path output, PrintStream out) throws IOException {
        Format format = Format.of(input);
        Source source = format.source(input);
        Schema schema = requireNonNull(Dataset.read(source).schema().block());
        out.println("Reading " + input + " as " + format);

        List<WriteSummary> written;
        try (Progress progress = Progress.of(source, out)) {
            written = requireNonNull(
                    pipeline(source, schema, output, progress).execute().block());
            progress.complete();
        }

        show(output.resolve("profile"), written.get(1), schema.size(), out);
        show(output.resolve("data"), written.get(0), PREVIEW_ROWS, out);
    }

    private static void show(Path folder, WriteSummary written, int rows, PrintStream out) {
        out.println("\nWrote " + folder + ": " + written);
        out.println(
                Dataset.read(Parquet.source(folder.toString())).preview(rows).block());
    }
}
