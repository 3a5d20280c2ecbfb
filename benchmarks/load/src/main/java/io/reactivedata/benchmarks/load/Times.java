package io.reactivedata.benchmarks.load;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Some durations, in nanoseconds. */
record Times(List<Long> sorted) {
    static Times of(Collection<Long> nanos) {
        return new Times(nanos.stream().sorted().toList());
    }

    static String text(long nanos) {
        return nanos < 1e9
                ? String.format(Locale.ROOT, "%.1f ms", (double) nanos / 1e6)
                : String.format(Locale.ROOT, "%.1f s", (double) nanos / 1e9);
    }

    String percentile(int percent) {
        return text(sorted.get((sorted.size() * percent + 99) / 100 - 1));
    }

    @Override
    public String toString() {
        return "median " + percentile(50) + ", p99 " + percentile(99) + ", most " + percentile(100);
    }
}
