package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** One job's results, as rows of a Markdown table. */
record Report(Workload job, List<Result> results) {
    private static final String ROW = "| %-13s | %-13s | %9s | %17s | %4s | %10s | %9s |\n";

    static String header() {
        return format(ROW, "Job", "Engine", "Median ms", "Range", "Runs", "Ratio", "Output MB")
                + format(ROW, ":--", ":--", "--:", "--:", "--:", "--:", "--:");
    }

    boolean answersAgree() {
        return results.stream().allMatch(result -> result.agreesWith(results.get(0)));
    }

    /** Returns the times, or the answers in their place if those differ: the time of a wrong answer means nothing. */
    String rows() {
        if (answersAgree()) {
            return results.stream().map(this::row).collect(Collectors.joining());
        }
        return results.stream()
                .map(result -> job + ": the answers differ. " + result.entrant() + " gave " + result.answers() + "\n")
                .collect(Collectors.joining());
    }

    private String row(Result result) {
        double[] millis = result.sortedMillis();
        return format(
                ROW,
                job,
                result.entrant(),
                format("%,.0f", result.medianMillis()),
                format("%,.0f to %,.0f", millis[0], millis[millis.length - 1]),
                millis.length,
                ratio(result),
                job.outputs().isEmpty() ? "" : format("%.1f", result.outputBytes() / 1e6));
    }

    /** A peer's time divided by ours. The fastest peer's is the one that counts, and is bold. */
    private String ratio(Result peer) {
        Optional<Result> ours = results.stream().filter(Report::isOurs).findAny();
        if (ours.isEmpty() || isOurs(peer)) {
            return "";
        }
        Optional<Result> fastest = results.stream()
                .filter(result -> !isOurs(result))
                .min(Comparator.comparingDouble(Result::medianMillis));
        return format(
                fastest.equals(Optional.of(peer)) ? "**%.2f**" : "%.2f",
                peer.medianMillis() / ours.get().medianMillis());
    }

    private static boolean isOurs(Result result) {
        return result.entrant() == Entrant.REACTIVE_DATA;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
