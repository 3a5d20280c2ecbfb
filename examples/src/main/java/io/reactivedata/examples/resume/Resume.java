package io.reactivedata.examples.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.Dataset;
import io.reactivedata.expr.Expressions;
import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts a slow job in a JVM of its own, kills that halfway, and lets a second JVM finish the job. */
public final class Resume {
    private static final String WORKER = "--worker";

    private Resume() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2 && args[0].equals(WORKER)) {
            work(Path.of(args[1]));
        } else if (args.length == 0) {
            demonstrate(Files.createTempDirectory("resume-"), System.out);
        } else {
            System.err.println("Usage: examples/run resume");
            System.exit(2);
        }
    }

    /** Runs the job, and prints a line for each call. */
    private static void work(Path folder) {
        Enrichment.job(folder, order -> Enrichment.price(order).doOnNext(System.out::println))
                .execute()
                .block();
    }

    static void demonstrate(Path folder, PrintStream out) throws IOException, InterruptedException {
        Enrichment.writeOrders(folder);
        out.println("Pricing " + Enrichment.ORDERS + " orders in " + folder);
        long first = runWorker(folder, Enrichment.ORDERS / 2);
        out.println("The first JVM was killed after " + first + " calls");
        long second = runWorker(folder, Long.MAX_VALUE);
        out.println("The second JVM finished with " + second + " calls");
        out.println(Dataset.read(Parquet.source(folder.resolve("priced").toString()))
                .aggregate(
                        Expressions.count().as("rows"),
                        Expressions.countDistinct("id").as("orders"))
                .preview(1)
                .block());
    }

    /** Runs the job in a new JVM, which is killed once it has made some calls. Returns how many it was seen to make. */
    private static long runWorker(Path folder, long calls) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classpath = System.getProperty("java.class.path");
        Process worker = new ProcessBuilder(
                        java,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        classpath,
                        Resume.class.getName(),
                        WORKER,
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            long made = worker.inputReader(UTF_8).lines().limit(calls).count();
            if (made < calls && worker.waitFor() != 0) {
                throw new IOException("The job failed");
            }
            return made;
        } finally {
            worker.destroyForcibly().waitFor();
        }
    }
}
