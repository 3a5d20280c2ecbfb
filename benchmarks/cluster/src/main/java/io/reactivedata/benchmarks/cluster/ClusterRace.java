package io.reactivedata.benchmarks.cluster;

import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Workload;
import io.reactivedata.benchmarks.runner.Folders;
import io.reactivedata.benchmarks.runner.InputOptions;
import io.reactivedata.benchmarks.spark.SparkContender;
import io.reactivedata.test.spark.Driver;
import io.reactivedata.test.spark.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the cluster's benchmark. */
@Command(
        name = "benchmarks/run cluster",
        description =
                "Times jobs on two executor processes, with our engine and with Spark SQL, and compares what they write.",
        sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli sets and reads the fields.
public final class ClusterRace implements Callable<Integer> {
    private static final int EXECUTOR_MEGABYTES = 2048;
    private static final int CORES = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    @Parameters(paramLabel = "JOB", description = "Any job that writes. Default: etl, csv and copy.")
    private List<Workload> jobs = List.of(Workload.ETL, Workload.CSV, Workload.COPY);

    @Option(names = "--runs", description = "The measured runs, after one to warm up. Default: ${DEFAULT-VALUE}.")
    private int runs = 3;

    @Option(
            names = "--many-files",
            split = ",",
            paramLabel = "FORMAT",
            description = "In place of the race, copy 100,000 files of parquet or csv with a driver of 512 MiB.")
    private List<String> manyFiles = List.of();

    @Mixin
    private final InputOptions tables = new InputOptions();

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new ClusterRace())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (runs < 1 || jobs.stream().anyMatch(job -> job.outputs().isEmpty())) {
            throw new IllegalArgumentException("--runs must be above 0, and each job must write");
        }
        if (!List.of("parquet", "csv").containsAll(manyFiles)) {
            throw new IllegalArgumentException("--many-files takes parquet and csv");
        }
        Path module = InputOptions.module();
        Inputs inputs = tables.prepare(module);
        Submission cluster = Submission.toLocalCluster(CORES, EXECUTOR_MEGABYTES)
                .withClassesOf(Workload.class)
                .withClassesOf(SparkContender.class)
                .withClassesOf(ClusterRace.class);
        Path work = Files.createTempDirectory(Files.createDirectories(module.resolve("target")), "cluster");
        try {
            boolean right = !manyFiles.isEmpty() || race(cluster, inputs, work);
            for (String format : manyFiles) {
                right &= new ManyFiles(cluster, inputs, work, 10).copy(format);
            }
            System.out.println(right ? "\nAll answers agree." : "\nSome answers differ, or a job failed.");
            return right ? 0 : 1;
        } finally {
            Folders.delete(work);
        }
    }

    private boolean race(Submission cluster, Inputs inputs, Path work)
            throws IOException, SQLException, InterruptedException {
        System.out.println("TPC-H at scale " + tables.scale() + " on 2 executors of " + CORES + " cores and "
                + EXECUTOR_MEGABYTES + " MiB, JDK " + Runtime.version()
                + ". Times are medians in ms. The ratio is Spark SQL's divided by ours.\n");
        String[] arguments = Stream.concat(
                        Stream.of(inputs.folder(), work, runs).map(String::valueOf),
                        jobs.stream().map(Workload::name))
                .toArray(String[]::new);
        try (Driver driver = cluster.mainClass(RaceDriver.class.getName()).start(arguments)) {
            if (driver.await() != 0) {
                return false;
            }
        }
        System.out.println("| Job | reactive-data | Spark SQL | Ratio |\n|:--|--:|--:|--:|");
        boolean agreed = true;
        for (Workload job : jobs) {
            Outcome ours = Outcome.read(work, job, Outcome.OURS);
            Outcome theirs = Outcome.read(work, job, Outcome.THEIRS);
            if (ours.written().equals(theirs.written())) {
                System.out.printf(
                        Locale.ROOT, "| %s | %s | %s | %.2f |%n", job, ours, theirs, theirs.median() / ours.median());
            } else {
                System.out.println(job + ": we wrote " + ours.written() + ", and Spark SQL " + theirs.written());
                agreed = false;
            }
        }
        return agreed;
    }
}
