package io.reactivedata.benchmarks.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.benchmarks.jobs.Inputs;
import io.reactivedata.benchmarks.jobs.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An engine in a JVM of its own, which stays warm from job to job and ends with this one. */
final class ForkedLane implements Lane, AutoCloseable {
    private static final List<String> SPARK_FLAGS = Stream.of(
                    "java.lang",
                    "java.lang.invoke",
                    "java.lang.reflect",
                    "java.io",
                    "java.net",
                    "java.nio",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "jdk.internal.ref",
                    "sun.nio.ch",
                    "sun.nio.cs",
                    "sun.util.calendar")
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList();

    private final Entrant entrant;
    private final Path output;
    private final Path log;
    private final Process process;
    private final Writer requests;
    private final BufferedReader replies;

    ForkedLane(Entrant entrant, String classpath, List<String> jvmFlags, Inputs inputs, Path work) throws IOException {
        this.entrant = entrant;
        this.output = work.resolve(entrant.toString());
        this.log = work.resolve(entrant + ".log");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmFlags);
        command.addAll(entrant == Entrant.SPARK ? SPARK_FLAGS : List.of());
        command.addAll(List.of("-cp", classpath, Worker.class.getName(), entrant.contenderClass()));
        command.addAll(List.of(inputs.folder().toString(), output.toString()));
        ProcessBuilder jvm =
                new ProcessBuilder(command).directory(work.toFile()).redirectError(log.toFile());
        jvm.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        this.process = jvm.start();
        this.requests = process.outputWriter(UTF_8);
        this.replies = process.inputReader(UTF_8);
    }

    @Override
    public Entrant entrant() {
        return entrant;
    }

    @Override
    public Path output() {
        return output;
    }

    @Override
    public Timing run(Workload job) throws IOException {
        Folders.delete(output);
        Files.createDirectories(output);
        String failure = "Cannot run " + job + " on " + entrant + ": its JVM ended. See " + log;
        try {
            requests.write(job.name() + "\n");
            requests.flush();
        } catch (IOException e) {
            throw new IOException(failure, e);
        }
        String reply = replies.readLine();
        if (reply == null) {
            throw new IOException(failure);
        }
        return Timing.parse(reply);
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Folders.delete(output);
    }
}
