package io.reactivedata.examples.replay;

import static java.util.Objects.requireNonNull;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Lineage;
import io.reactivedata.ProgressBar;
import io.reactivedata.block.Row;
import io.reactivedata.error.DataException;
import io.reactivedata.examples.ingest.Ingest;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a saved lineage, such as the one that {@code ingest} leaves. Each further pair of arguments moves a path prefix. */
public final class Replay {
    private static final int PREVIEW_ROWS = 5;

    private Replay() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Returns the exit code. */
    public static int run(List<String> args, PrintStream out, PrintStream err) {
        if (args.size() % 2 == 0) {
            err.println("Usage: examples/run replay FILE [FROM TO]...");
            return 2;
        }
        try {
            // A document holds no code, so the functions that it names come from this application.
            Catalog catalog = Ingest.catalog();
            for (int i = 1; i < args.size(); i += 2) {
                catalog = catalog.movePaths(args.get(i), args.get(i + 1));
            }
            replay(Lineage.parse(Files.readString(Path.of(args.get(0)))), catalog, out);
            return 0;
        } catch (DataException | IllegalArgumentException e) {
            err.println(e.getMessage());
            return 1;
        } catch (IOException e) {
            err.println("Cannot read " + args.get(0) + ": " + e);
            return 1;
        }
    }

    private static void replay(Lineage lineage, Catalog catalog, PrintStream out) {
        if (lineage.hasWrite()) {
            Job job = Job.fromLineage(lineage, catalog);
            out.println(job + "\n");
            requireNonNull(ProgressBar.on(out).show(job.execute()).block())
                    .forEach(written -> out.println("Wrote " + written));
        } else {
            Dataset<Row> rows = Dataset.fromLineage(lineage, catalog);
            out.println(rows + "\n\n" + rows.preview(PREVIEW_ROWS).block());
        }
    }
}
