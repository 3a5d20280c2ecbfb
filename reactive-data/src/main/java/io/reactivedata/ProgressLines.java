package io.reactivedata;

import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import io.reactivedata.monitor.internal.TextTable;
import io.reactivedata.monitor.internal.Units;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Draws a {@link ProgressBar}. */
final class ProgressLines implements RunListener {
    /** A line that wraps cannot be redrawn. */
    private static final int WIDTH = 79;

    private static final int BAR_WIDTH = 20;
    private static final int NAME_WIDTH = 16;
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(3);

    private final PrintStream out;
    private final boolean redraws;
    private long printedNanos = System.nanoTime();

    ProgressLines(PrintStream out, boolean redraws) {
        this.out = out;
        this.redraws = redraws;
    }

    @Override
    public void onProgress(RunStats run) {
        if (redraws || System.nanoTime() - printedNanos >= LOG_INTERVAL.toNanos()) {
            print(run, !redraws);
        }
    }

    @Override
    public void onEnd(RunStats run, @Nullable Throwable error) {
        print(run, true);
    }

    private void print(RunStats run, boolean endsLine) {
        String line = line(run);
        String shown = redraws ? "\r" + String.format("%-" + WIDTH + "s", TextTable.printable(line, WIDTH)) : line;
        out.print(endsLine ? shown + System.lineSeparator() : shown);
        out.flush();
        printedNanos = System.nanoTime();
    }

    static String line(RunStats run) {
        String name = TextTable.printable(run.name(), NAME_WIDTH);
        if (run.progress().isEmpty()) {
            return name + " " + Units.count(run.rowsRead(), "row") + ", " + state(run);
        }
        double share = run.progress().getAsDouble();
        int filled = (int) (share * BAR_WIDTH);
        long all = run.status() == RunStatus.FINISHED
                ? run.rowsRead()
                : run.expectedRows().orElseThrow();
        return name + " [" + "=".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + (int) (share * 100) + "% "
                + Units.count(run.rowsRead()) + "/" + Units.count(all, "row") + ", " + state(run);
    }

    private static String state(RunStats run) {
        double share = run.progress().orElse(0);
        if (run.status() == RunStatus.RUNNING && share >= 0.01 && share < 1) {
            long millis = run.elapsed().minus(run.queued()).toMillis();
            return Units.time(Duration.ofMillis((long) (millis * (1 - share) / share))) + " left";
        }
        String status = run.status().name().toLowerCase(Locale.ROOT);
        return status + (run.status().hasEnded() ? " after " : ", ") + Units.time(run.elapsed());
    }
}
