package io.reactivedata.benchmarks.load;

import java.io.PrintStream;
import java.util.Locale;

/** Prints a Markdown table a row at a time, and remembers whether every check has held. */
final class Findings {
    private final PrintStream out;
    private boolean allHeld = true;

    Findings(PrintStream out) {
        this.out = out;
        out.println("| Measure | Result |\n|---|---|");
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,.1f MB", (double) bytes / (1 << 20));
    }

    void add(String measure, Object result) {
        out.println("| " + measure + " | " + result + " |");
    }

    void require(boolean holds, String measure, String result) {
        allHeld &= holds;
        add(measure, holds ? result : "**FAILED**: " + result);
    }

    boolean allHeld() {
        return allHeld;
    }
}
