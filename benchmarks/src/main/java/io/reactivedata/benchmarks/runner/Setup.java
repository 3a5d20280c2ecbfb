package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.events.Events;
import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that all commands share: where the inputs are, and how an engine's JVM starts. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
final class Setup {
    @Mixin
    private final InputOptions tables = new InputOptions();

    @Option(names = "--heap", description = "Each engine's heap. Default: ${DEFAULT-VALUE}.")
    private String heap;

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "A further flag for each engine's JVM.")
    private List<String> jvmFlags = List.of();

    private final Path module;

    /** The module's folder is where the peers' class paths are found, and files are kept. */
    Setup(Path module, String heap) {
        this.module = module.toAbsolutePath();
        this.heap = heap;
    }

    double scale() {
        return tables.scale();
    }

    /** Returns the inputs, after making those that the jobs need and that are not there. */
    Inputs inputs(List<Workload> jobs) throws IOException, SQLException {
        Inputs inputs = tables.prepare(module);
        if (jobs.stream().anyMatch(Workload::isWide)) {
            Events.prepare(inputs.events(), scale());
        }
        return inputs;
    }

    /** Returns the command that starts an engine's JVM for warm runs, up to its main class. */
    List<String> java(Entrant entrant) throws IOException {
        List<String> command = plainJava(entrant);
        // Or the first job in a JVM would pay for touching each page of its heap.
        command.addAll(List.of("-Xms" + heap, "-XX:+AlwaysPreTouch"));
        return command;
    }

    List<String> plainJava(Entrant entrant) throws IOException {
        Path target = module.resolve(entrant + "/target");
        String classpath = entrant.hasModule()
                ? Files.readString(target.resolve("classpath")) + File.pathSeparator + target.resolve("classes")
                : System.getProperty("java.class.path");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx" + heap, "-cp", classpath));
        command.addAll(entrant.jvmFlags());
        command.addAll(jvmFlags);
        return command;
    }

    Path output(String lane) throws IOException {
        return Files.createDirectories(module.resolve("target/work")).resolve(lane);
    }

    /** Returns the line that goes before a table. */
    String caption() {
        return "Scale " + scale() + " on " + Runtime.getRuntime().availableProcessors() + " cores, JDK "
                + Runtime.version() + ", heap " + heap + ".\n\n";
    }
}
