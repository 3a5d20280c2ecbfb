package io.reactivedata.test.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A call of {@code spark-submit} with this project's jar, on a stock Spark. Each method returns a copy.
 *
 * <pre>{@code
 * try (Driver driver = Submission.toLocalCluster().withClassesOf(Shop.class).start("--catalog", "Shop", "job.json")) {
 *     int status = driver.await();
 * }
 * }</pre>
 */
public final class Submission {
    private static final String LOOPBACK = "127.0.0.1";

    private final List<String> options;
    private final List<Class<?>> classes;
    private final Map<String, String> environment;

    private Submission(List<String> options, List<Class<?>> classes, Map<String, String> environment) {
        this.options = options;
        this.classes = classes;
        this.environment = environment;
    }

    /** Submits to two executor processes of one core and 1 GiB each, which live as long as the driver. */
    public static Submission toLocalCluster() {
        return toLocalCluster(1, 1024);
    }

    /** Does the same with other cores and megabytes for each executor. */
    public static Submission toLocalCluster(int cores, int megabytes) {
        return to("local-cluster[2," + cores + "," + megabytes + "]")
                .set("spark.executor.memory", megabytes + "m")
                // Or the first job would begin with whichever executor is up first.
                .set("spark.cores.max", String.valueOf(2 * cores))
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "2m");
    }

    /** Submits to a master such as {@code spark://host:7077}, with the driver on this machine, and on loopback if the master is. */
    public static Submission to(String master) {
        boolean isHere = master.startsWith("local") || master.startsWith("spark://" + LOOPBACK + ":");
        Map<String, String> addresses =
                isHere ? Map.of("SPARK_LOCAL_IP", LOOPBACK, "SPARK_LOCAL_HOSTNAME", LOOPBACK) : Map.of();
        return new Submission(List.of(), List.of(), addresses)
                .option("--master", master)
                .set("spark.ui.enabled", "false");
    }

    /** Sets one of Spark's properties. */
    public Submission set(String property, String value) {
        return option("--conf", property + "=" + value);
    }

    /** Sends along the jar or the folder of classes that a class comes from. */
    public Submission withClassesOf(Class<?> type) {
        return new Submission(options, plus(classes, List.of(type)), environment);
    }

    /** Runs another main class than the one that runs a lineage. */
    public Submission mainClass(String name) {
        return option("--class", name);
    }

    /** Starts the driver with this process's error stream. {@link Driver#await} prints its output. */
    public Driver start(String... arguments) throws IOException {
        return start(driver -> driver.redirectError(Redirect.INHERIT), arguments);
    }

    /** Starts the driver with its input and output set up in another way. */
    public Driver start(UnaryOperator<ProcessBuilder> streams, String... arguments) throws IOException {
        SparkHome home = new SparkHome();
        try {
            ProcessBuilder driver = process(home, driverCommand(home, List.of(arguments)));
            return new Driver(streams.apply(driver).start(), home);
        } catch (IOException | RuntimeException e) {
            home.close();
            throw e;
        }
    }

    /** Asks Spark's launcher for the command, as the script {@code spark-submit} does. */
    private List<String> driverCommand(SparkHome home, List<String> arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", home.classPath()));
        command.addAll(List.of("org.apache.spark.launcher.Main", "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(options);
        List<String> jars = new ArrayList<>();
        for (Class<?> type : classes) {
            jars.add(home.jarOf(type).toUri().toString());
        }
        if (!jars.isEmpty()) {
            command.addAll(List.of("--jars", String.join(",", jars)));
        }
        command.add(SparkHome.submitJar().toString());
        command.addAll(arguments);

        Process launcher =
                process(home, command).redirectError(Redirect.INHERIT).start();
        String answer = new String(launcher.getInputStream().readAllBytes(), UTF_8);
        if (launcher.onExit().join().exitValue() != 0) {
            throw new IOException("Cannot launch Spark with " + options);
        }
        // A line with a NUL comes first, and then each word ends with one.
        return List.of(answer.substring(answer.indexOf("\0\n") + 2).split("\0"));
    }

    private ProcessBuilder process(SparkHome home, List<String> command) {
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().putAll(home.environment());
        process.environment().putAll(environment);
        return process;
    }

    private Submission option(String name, String value) {
        return new Submission(plus(options, List.of(name, value)), classes, environment);
    }

    private static <T> List<T> plus(List<T> first, List<T> more) {
        return Stream.concat(first.stream(), more.stream()).toList();
    }
}
