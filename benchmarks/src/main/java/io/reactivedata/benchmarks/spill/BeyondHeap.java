package io.reactivedata.benchmarks.spill;

import io.reactivedata.Engine;
import io.reactivedata.benchmarks.spill.Input.Shape;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Runs each trial on an engine with the default budget, then several at once, and prints a Markdown table. */
@Command(
        name = "benchmarks/run spill",
        description = "Sorts, groups and joins far more than the heap holds, and checks every row. HEAP sets the heap.",
        sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli sets and reads the fields.
public final class BeyondHeap implements Callable<Integer> {
    private static final List<Trial> BASIC = List.of(Trial.SORT, Trial.GROUP, Trial.DISTINCT, Trial.JOIN);

    @Parameters(paramLabel = "JOB", description = "Any of ${COMPLETION-CANDIDATES}. Default: all, then four at once.")
    private List<Trial> trials = List.of();

    @Option(names = "--rows", description = "The rows of an input. Default: ${DEFAULT-VALUE}.")
    private int rows = 30_000_000;

    @Option(names = "--threads", description = "The engine's threads. Default: ${DEFAULT-VALUE}.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    private final PrintWriter out;
    private boolean failed;

    private BeyondHeap(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] args) {
        System.exit(execute(new PrintWriter(System.out, true, StandardCharsets.UTF_8), args));
    }

    static int execute(PrintWriter out, String... args) {
        return new CommandLine(new BeyondHeap(out)).setOut(out).execute(args);
    }

    @Override
    public Integer call() {
        Input even = new Input(rows, Shape.EVEN);
        Input skewed = new Input(rows, Shape.SKEWED);
        print(
                "%,d rows, %d MiB of heap, %d threads%n",
                rows, Runtime.getRuntime().maxMemory() >> 20, threads);
        print("| Job | Keys | Rows checked | Seconds | Most spilled, MB |%n|---|---|--:|--:|--:|");
        for (Trial trial : trials.isEmpty() ? List.of(Trial.values()) : trials) {
            for (Input input : BASIC.contains(trial) ? List.of(even, skewed) : List.of(skewed)) {
                measure(trial.toString(), input.toString(), trial.run(input));
            }
        }
        if (trials.isEmpty()) {
            Flux<Long> runs = Flux.merge(
                    Trial.SORT.run(skewed), Trial.GROUP.run(even), Trial.DISTINCT.run(even), Trial.JOIN.run(skewed));
            measure("the first four at once", "both", runs.reduce(Long::sum));
        }
        print(failed ? "%nSome jobs failed" : "%nAll answers are right");
        return failed ? 1 : 0;
    }

    private void measure(String job, String keys, Mono<Long> run) {
        try (Engine engine = Engine.builder().threads(threads).build()) {
            AtomicLong spilled = new AtomicLong();
            Disposable watch = Flux.interval(Duration.ofMillis(20))
                    .subscribe(tick -> spilled.accumulateAndGet(engine.usedSpill(), Math::max));
            long start = System.nanoTime();
            try {
                Long checked = run.contextWrite(context -> context.put(Engine.class, engine))
                        .block();
                double seconds = (System.nanoTime() - start) / 1e9;
                print("| %s | %s | %,d | %.1f | %,d |", job, keys, checked, seconds, spilled.get() / 1_000_000);
            } catch (RuntimeException e) {
                failed = true;
                print("| %s | %s | %s | | |", job, keys, e);
            } finally {
                watch.dispose();
            }
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
    private void print(String format, @Nullable Object... values) {
        out.println(String.format(Locale.ROOT, format, values));
    }
}
