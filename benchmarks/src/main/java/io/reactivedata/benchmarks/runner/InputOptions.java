package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The options of every command that reads the TPC-H tables: how large they are, and where. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class InputOptions {
    @Option(
            names = "--scale",
            showDefaultValue = Visibility.NEVER,
            description = "The TPC-H scale factor. Default: ${DEFAULT-VALUE}.")
    private double scale = 1;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "Where the inputs are made and kept. Default: under benchmarks/target.")
    private @Nullable Path data;

    /** Returns the folder of the benchmarks' module, which {@code benchmarks/run} names. */
    public static Path module() {
        return Path.of(System.getProperty("benchmarks.dir", "benchmarks")).toAbsolutePath();
    }

    public double scale() {
        return scale;
    }

    /** Returns the tables, after making them if they are not there. */
    public Inputs prepare(Path module) throws IOException, SQLException {
        if (!(scale > 0)) {
            throw new IllegalArgumentException("--scale must be above 0");
        }
        Path folder = data == null ? module.resolve("target/data-" + scale) : data;
        return Tpch.prepare(folder.toAbsolutePath(), scale);
    }
}
