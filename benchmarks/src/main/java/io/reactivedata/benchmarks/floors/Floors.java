package io.reactivedata.benchmarks.floors;

import io.reactivedata.benchmarks.contenders.ReactiveDataContender;
import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Line;
import io.reactivedata.benchmarks.jobs.Workload;
import io.reactivedata.benchmarks.runner.Folders;
import io.reactivedata.benchmarks.runner.InputOptions;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times jobs and their floors in turn, and prints how far apart they are. */
@Command(name = "benchmarks/run floors", description = "Times records, csv and copy beside their I/O and codec alone.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class Floors implements Callable<Integer> {
    private static final List<Workload> JOBS = List.of(Workload.RECORDS, Workload.CSV, Workload.COPY);

    private final Path module;
    private final PrintWriter out;
    private final int threads = Runtime.getRuntime().availableProcessors();
    private final ReactiveDataContender ours = new ReactiveDataContender();

    @Option(names = "--runs", description = "The measured runs, after as many to warm up. Default: ${DEFAULT-VALUE}.")
    private int runs = 5;

    @Mixin
    private final InputOptions tables = new InputOptions();

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    private interface Trial {
        void runIn(Path folder) throws Exception;
    }

    private Floors(Path module, PrintWriter out) {
        this.module = module;
        this.out = out;
    }

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        System.exit(execute(InputOptions.module(), out, args));
    }

    static int execute(Path module, PrintWriter out, String... args) {
        return new CommandLine(new Floors(module, out))
                .setOut(out)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure);
                    return 1;
                })
                .execute(args);
    }

    @Override
    public Integer call() throws Exception {
        if (runs < 1) {
            throw new IllegalArgumentException("Cannot measure " + runs + " runs: it takes at least one");
        }
        Inputs inputs = tables.prepare(module);
        out.printf("Scale %s, %d threads, JDK %s%n%n", tables.scale(), threads, Runtime.version());
        out.println("| Job | Ours, ms | Floor, ms | Ours / floor |");
        out.println("|---|--:|--:|--:|");
        for (Workload job : JOBS) {
            compare(job, inputs);
        }
        return 0;
    }

    private void compare(Workload job, Inputs inputs) throws Exception {
        Floor floor = floorOf(job, inputs);
        double[] jobTimes = new double[runs];
        double[] floorTimes = new double[runs];
        // The second half of the turns overwrites the first, which warms up.
        for (int turn = 0; turn < 2 * runs; turn++) {
            jobTimes[turn % runs] = millis(folder -> ours.run(job, inputs, folder));
            floorTimes[turn % runs] = millis(folder -> floor.run(threads, folder.resolve("pages")));
        }
        double time = median(jobTimes);
        double least = median(floorTimes);
        out.println(String.format(Locale.ROOT, "| `%s` | %,.0f | %,.0f | %.2f |", job, time, least, time / least));
    }

    private Floor floorOf(Workload job, Inputs inputs) throws Exception {
        Floor floor = new Floor();
        switch (job) {
            case CSV -> floor.readText(inputs.csv());
            case RECORDS -> floor.readParquet(inputs.parquet(), Line.COLUMNS::contains);
            default -> floor.readParquet(inputs.parquet(), column -> true);
        }
        millis(folder -> {
            ours.run(job, inputs, folder);
            for (Path path : Folders.deepestFirst(folder)) {
                if (path.toString().endsWith(".parquet")) {
                    floor.writeLike(path);
                }
            }
        });
        return floor;
    }

    /** Times a trial in an empty folder, which is deleted afterwards. */
    private double millis(Trial trial) throws Exception {
        Path folder = Files.createTempDirectory(Files.createDirectories(module.resolve("target")), "floor");
        try {
            long start = System.nanoTime();
            trial.runIn(folder);
            return (System.nanoTime() - start) / 1e6;
        } finally {
            Folders.delete(folder);
        }
    }

    private static double median(double[] times) {
        Arrays.sort(times);
        return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
    }
}
