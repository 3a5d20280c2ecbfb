package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command line of the benchmark, and its main command: the race against the peers. */
@Command(
        name = "benchmarks/run",
        description = "Times whole jobs on reactive-data and its peers, and checks that their answers agree.",
        footer =
                "%nAlso: kernels [JMH OPTIONS], floors, spill, epochs, load, kafka, postgres and cluster. See docs/benchmarks.md.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class Runner extends Measurement {
    @Mixin
    private final Schedule schedule = new Schedule(4, "tpch", "small-files", "wide");

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all that run on this JDK.")
    private List<Entrant> engines =
            Stream.of(Entrant.values()).filter(Runner::runsHere).toList();

    @Option(names = "--data-only", description = "Make the inputs, and stop.")
    private boolean dataOnly;

    private Runner(Path module, PrintWriter out) {
        super(module, "4g", out);
    }

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        System.exit(execute(InputOptions.module(), out, args));
    }

    /** Returns the exit code. */
    static int execute(Path module, PrintWriter out, String... args) {
        return new CommandLine(new Runner(module, out))
                .addSubcommand(new TwoThreads(module, out))
                .addSubcommand(new TenTimes(module, out))
                .addSubcommand(new SmallRuns(module, out))
                .addSubcommand(new Chart(module))
                .setOut(out)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(args);
    }

    @Override
    boolean measure() throws IOException, SQLException {
        List<Workload> jobs = schedule.jobs();
        Race race = schedule.race();
        List<Entrant> entrants = entrants(jobs);
        Inputs inputs = setup.inputs(jobs);
        if (dataOnly) {
            return true;
        }
        List<Lane> lanes = new ArrayList<>();
        for (Entrant entrant : entrants) {
            lanes.add(fork(entrant.toString(), entrant, setup.java(entrant), inputs));
        }
        List<Entrant> peers = entrants.stream()
                .filter(entrant -> entrant != Entrant.REACTIVE_DATA)
                .toList();
        print(setup.caption() + Report.header(peers));
        boolean agreed = true;
        for (Workload job : jobs) {
            List<Lane> entered =
                    lanes.stream().filter(lane -> lane.entrant().enters(job)).toList();
            if (!entered.isEmpty()) {
                Report report = new Report(job, race.run(job, entered));
                print(report.row(peers));
                agreed &= report.answersAgree();
            }
        }
        return agreed;
    }

    private List<Entrant> entrants(List<Workload> jobs) {
        for (Entrant entrant : engines) {
            if (!runsHere(entrant)) {
                throw new IllegalArgumentException("Cannot run " + entrant + " on JDK " + Runtime.version()
                        + ": set JAVA_HOME to " + entrant.leastJdk() + " or later");
            }
        }
        return Stream.of(Entrant.values())
                .filter(entrant -> engines.contains(entrant) && jobs.stream().anyMatch(entrant::enters))
                .toList();
    }

    private static boolean runsHere(Entrant entrant) {
        return Runtime.version().feature() >= entrant.leastJdk();
    }
}
