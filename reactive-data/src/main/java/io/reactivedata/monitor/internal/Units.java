package io.reactivedata.monitor.internal;

import io.reactivedata.error.internal.Plural;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Figures as people read them, whatever the machine's locale. */
public final class Units {
    private static final List<String> SIZES = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Units() {}

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String count(long count, String noun) {
        return count(count) + " " + Plural.noun(count, noun);
    }

    public static String bytes(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * power)), SIZES.get(power - 1));
    }

    public static String time(Duration time) {
        if (time.toSeconds() < 1) {
            return time.toMillis() + " ms";
        } else if (time.toMinutes() < 1) {
            return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
        }
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
