package io.reactivedata.examples.load;

import static java.util.Objects.requireNonNull;

import io.reactivedata.Dataset;
import io.reactivedata.Write;
import io.reactivedata.WriteSummary;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.DataException;
import io.reactivedata.files.SaveMode;
import io.reactivedata.r2dbc.Database;
import io.reactivedata.test.postgres.PostgresServer;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Appends a CSV file or folder to a table of PostgreSQL, all or nothing, and sets the malformed rows aside in a file. */
public final class Load {
    private static final String USAGE = "Usage: examples/run load [INPUT TABLE REJECTS [R2DBC_URL]]";
    private static final int SAMPLE_ROWS = 100_000;

    private Load() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    static Write<Row> pipeline(String input, Database database, String table, String rejects) {
        return Dataset.read(Csv.source(input))
                .onBadRows(Rejects.to(Csv.sink(rejects).mode(SaveMode.APPEND)))
                .write(database.sink(table).createTable());
    }

    /** Returns the exit code. */
    static int run(List<String> args, PrintStream out, PrintStream err) {
        if (!List.of(0, 3, 4).contains(args.size())) {
            err.println(USAGE);
            return 2;
        }
        try {
            List<String> given = args.isEmpty() ? sample() : args;
            if (given.size() == 4) {
                load(given, given.get(3), out);
            } else {
                try (PostgresServer server = PostgresServer.start()) {
                    out.println("Using an embedded PostgreSQL, which is deleted at the end");
                    load(given, server.r2dbcUrl("postgres"), out);
                }
            }
            return 0;
        } catch (DataException | IllegalArgumentException | UncheckedIOException | IOException e) {
            err.println(e.getMessage());
            return 1;
        }
    }

    private static void load(List<String> args, String url, PrintStream out) {
        Database database = Database.at("postgres", url);
        String table = args.get(1);
        String rejects = args.get(2);
        WriteSummary summary = requireNonNull(
                pipeline(args.get(0), database, table, rejects).execute().block());

        out.println("Loaded " + summary.rows() + " rows into " + table);
        out.println("Set " + summary.rejectedRows() + " rows aside in " + rejects);
        Dataset.read(database.source(table)).limit(5).rows().toIterable().forEach(out::println);
    }

    /** Writes made-up orders, a few of them with a field too many, and returns the arguments that load them. */
    private static List<String> sample() throws IOException {
        Path folder = Files.createTempDirectory("load-");
        Stream<String> orders = IntStream.range(0, SAMPLE_ROWS)
                .mapToObj(id -> id + "," + LocalDate.of(2024, 1, 1).plusDays(id % 366) + ",item " + id % 97 + ","
                        + (1 + id % 9) + (id % 25_000 == 7 ? ",stray" : ""));
        Path input = Files.write(
                folder.resolve("orders.csv"),
                Stream.concat(Stream.of("id,day,item,quantity"), orders).toList());
        return List.of(input.toString(), "orders", folder.resolve("rejects").toString());
    }
}
