package io.reactivedata.examples.ingest;

import static java.util.Objects.requireNonNull;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Lineage;
import io.reactivedata.ProgressBar;
import io.reactivedata.Write;
import io.reactivedata.WriteSummary;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.error.DataException;
import io.reactivedata.files.SaveMode;
import io.reactivedata.function.FunctionName;
import io.reactivedata.function.RowFunction;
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
    static Job pipeline(Source source, Schema schema, Path output, SaveMode mode) {
        Write<Row> data = Dataset.read(source)
                .write(Parquet.sink(output.resolve("data").toString()).mode(mode));

        Write<ColumnProfile> profile = data.preserveData()
                .aggregate(ColumnProfile.aggregates(schema))
                .flatMap(ColumnProfile.class, profiles(schema))
                .write(Parquet.sink(output.resolve("profile").toString()).mode(mode));

        return Job.of(data, profile);
    }

    private static RowFunction<Row, List<ColumnProfile>> profiles(Schema schema) {
        return FunctionName.named("profiles")
                .with("schema", schema)
                .function(totals -> ColumnProfile.all(schema, totals));
    }

    /** Offers the code that the pipeline's lineage names. */
    public static Catalog catalog() {
        return Catalog.empty()
                .records(ColumnProfile.class)
                .function("profiles", 1, arguments -> profiles(arguments.get("schema", Schema.class)));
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

        // A replay reads the same files from any working folder, and rebuilds the output in place.
        Job replay =
                pipeline(format.source(input.toAbsolutePath()), schema, output.toAbsolutePath(), SaveMode.OVERWRITE);
        Lineage lineage = requireNonNull(replay.lineage().pinned(catalog()).block());

        Job job = pipeline(source, schema, output, SaveMode.FAIL_IF_EXISTS);
        List<WriteSummary> written =
                requireNonNull(ProgressBar.on(out).show(job.execute()).block());

        show(output.resolve("profile"), written.get(1), schema.size(), out);
        show(output.resolve("data"), written.get(0), PREVIEW_ROWS, out);
        Path saved = Files.writeString(output.resolve("lineage.json"), lineage.toJson());
        out.println("\nTo do it again: examples/run replay " + saved);
    }

    private static void show(Path folder, WriteSummary written, int rows, PrintStream out) {
        out.println("\nWrote " + folder + ": " + written);
        out.println(
                Dataset.read(Parquet.source(folder.toString())).preview(rows).block());
    }
}
