package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Workload;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the benchmark. */
@Command(
        name = "benchmarks/run",
        description = "Times whole jobs on reactive-data and its peers, and checks that their answers agree.",
        footer =
                "%nbenchmarks/run kernels [JMH OPTIONS] runs the JMH kernels.%nbenchmarks/run spill runs jobs beyond the heap."
                        + "%nbenchmarks/run load loads a WebFlux service.",
        sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli sets and reads the fields.
public final class Runner implements Callable<Integer> {
    @Parameters(paramLabel = "JOB", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Workload> jobs = List.of(Workload.values());

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Entrant> engines = List.of(Entrant.values());

    @Option(names = "--runs", description = "The least number of measured runs. Default: ${DEFAULT-VALUE}.")
    private int runs = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "How long each engine repeats a job before it is measured. Default: ${DEFAULT-VALUE}.")
    private int warmUp = 5;

    @Option(names = "--scale", description = "The TPC-H scale factor. Default: ${DEFAULT-VALUE}.")
    private double scale = 1;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "Where the inputs are made and kept. Default: under benchmarks/target.")
    private @Nullable Path data;

    @Option(names = "--heap", description = "Each engine's heap. Default: ${DEFAULT-VALUE}.")
    private String heap = "4g";

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "A further flag for each engine's JVM.")
    private List<String> jvmFlags = List.of();

    @Option(names = "--data-only", description = "Make the inputs, and stop.")
    private boolean dataOnly;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    private final Path module;
    private final PrintWriter out;

    private Runner(Path module, PrintWriter out) {
        this.module = module.toAbsolutePath();
        this.out = out;
    }

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        System.exit(execute(Path.of(System.getProperty("benchmarks.dir", "benchmarks")), out, args));
    }

    /** Returns the exit code. The module's folder is where Spark's class path is found, and files are kept. */
    static int execute(Path module, PrintWriter out, String... args) {
        return new CommandLine(new Runner(module, out))
                .setOut(out)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(args);
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (runs < 1 || warmUp < 0 || !(scale > 0)) {
            throw new IllegalArgumentException("--runs and --scale must be above 0, and --warm-up at least 0");
        }
        Inputs inputs =
                Tpch.prepare(data == null ? module.resolve("target/data-" + scale) : data.toAbsolutePath(), scale);
        if (dataOnly) {
            return 0;
        }
        List<ForkedLane> lanes = new ArrayList<>();
        try {
            for (Entrant entrant : Entrant.values()) {
                if (engines.contains(entrant) && jobs.stream().anyMatch(entrant::enters)) {
                    lanes.add(fork(entrant, inputs));
                }
            }
            return race(lanes) ? 0 : 1;
        } finally {
            for (ForkedLane lane : lanes) {
                lane.close();
            }
        }
    }

    private ForkedLane fork(Entrant entrant, Inputs inputs) throws IOException {
        // Or the first job in a JVM would pay for touching each page of its heap.
        List<String> flags = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"));
        flags.addAll(jvmFlags);
        String classpath = entrant == Entrant.SPARK
                ? Files.readString(module.resolve("spark/target/classpath"))
                        + File.pathSeparator
                        + module.resolve("spark/target/classes")
                : System.getProperty("java.class.path");
        return new ForkedLane(
                entrant, classpath, flags, inputs, Files.createDirectories(module.resolve("target/work")));
    }

    private boolean race(List<ForkedLane> lanes) throws IOException, SQLException {
        print("TPC-H at scale " + scale + " on " + Runtime.getRuntime().availableProcessors() + " cores, JDK "
                + Runtime.version() + ". A ratio is the peer's time divided by ours.\n\n" + Report.header());
        Race race = new Race(runs, Duration.ofSeconds(warmUp));
        boolean agreed = true;
        for (Workload job : jobs) {
            List<ForkedLane> entered =
                    lanes.stream().filter(lane -> lane.entrant().enters(job)).toList();
            if (!entered.isEmpty()) {
                Report report = new Report(job, race.run(job, entered));
                print(report.rows());
                agreed &= report.answersAgree();
            }
        }
        print(agreed ? "\nAll answers agree.\n" : "\nSome answers differ.\n");
        return agreed;
    }

    private void print(String text) {
        out.print(text);
        out.flush();
    }
}
