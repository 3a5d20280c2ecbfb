package io.reactivedata.benchmarks.load;

import io.reactivedata.benchmarks.runner.InputOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command line of the load benchmark. Each of its three parts has a fresh server. */
@Command(
        name = "benchmarks/run load",
        description = "Loads a WebFlux service in a small heap with exports, aborted downloads and a large upload.",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli sets and reads the fields.
public final class Load implements Callable<Integer> {
    @Mixin
    private final InputOptions tables = new InputOptions();

    @Option(names = "--format", description = "What the clients accept: ${COMPLETION-CANDIDATES}.")
    private ExportFormat format = ExportFormat.PARQUET;

    @Option(names = "--clients", description = "Clients that export at once; 0 leaves that part out.")
    private int clients = 200;

    @Option(names = "--stalled", description = "Further clients, which read one byte and no more.")
    private int stalled = 20;

    @Option(names = "--aborts", description = "Downloads that are broken off; 0 leaves that part out.")
    private int aborts = 1000;

    @Option(names = "--upload", paramLabel = "MB", description = "The upload's size at scale 1; 0 leaves it out.")
    private long uploadMegabytes = 2048;

    @Option(names = "--heap", description = "The server's heap.")
    private String heap = "512m";

    @Option(names = "--jvm-flag", description = "A further flag for the server's JVM. May repeat.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(run(args));
    }

    static int run(String... args) {
        return new CommandLine(new Load())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args);
    }

    @Override
    public Integer call() throws Exception {
        Path input = tables.prepare(InputOptions.module()).parquet();
        Path scratch = Files.createTempDirectory("load");
        Findings findings = new Findings(System.out);
        try {
            measure(input, scratch, findings);
        } finally {
            FileSystemUtils.deleteRecursively(scratch);
        }
        return findings.allHeld() ? 0 : 1;
    }

    private void measure(Path input, Path scratch, Findings findings) throws Exception {
        if (clients > 0) {
            try (Server server = start(input, scratch)) {
                new Exports(server, format, findings).run(input, clients, stalled, scratch);
            }
        }
        if (aborts > 0) {
            try (Server server = start(input, scratch, "-Dio.netty.allocator.type=unpooled")) {
                new Aborts(server, findings).run(aborts);
            }
        }
        if (uploadMegabytes > 0) {
            try (Server server = start(input, scratch)) {
                new BigUpload()
                        .run(
                                server,
                                Math.round(tables.scale() * (double) (uploadMegabytes << 20)),
                                uploadIn(scratch),
                                findings);
            }
        }
    }

    private Server start(Path input, Path scratch, String... moreFlags) throws IOException {
        List<String> flags = new ArrayList<>(List.of(moreFlags));
        flags.add("-Xmx" + heap);
        flags.addAll(jvmFlags);
        return Server.start(flags, input, uploadIn(scratch), scratch);
    }

    private static Path uploadIn(Path scratch) {
        return scratch.resolve("upload");
    }
}
