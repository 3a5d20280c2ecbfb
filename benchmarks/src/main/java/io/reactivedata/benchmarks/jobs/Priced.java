package io.reactivedata.benchmarks.jobs;

import java.time.LocalDate;

/** The result of the Java function that every engine applies to each {@link Line}. */
public record Priced(long orderKey, double quantity, LocalDate shipDate, String shipMode, double net, int words) {
    /** The net price above which a result also goes to the second output. */
    public static final double LARGE = 50_000;

    public static Priced of(Line line) {
        return new Priced(
                line.orderKey(),
                line.quantity(),
                line.shipDate(),
                line.shipMode(),
                line.extendedPrice() * (1 - line.discount()),
                words(line.comment()));
    }

    private static int words(String text) {
        int words = 0;
        int previous = ' ';
        for (int i = 0; i < text.length(); i++) {
            int next = text.charAt(i);
            // Without a branch, which would be mispredicted at every word and so dwarf what the engines do.
            words += (previous == ' ' ? 1 : 0) & (next == ' ' ? 0 : 1);
            previous = next;
        }
        return words;
    }
}
