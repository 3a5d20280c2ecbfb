package io.reactivedata.error.internal;

/** Makes a noun agree with its number. The plural must be the noun and an s. */
public final class Plural {
    private Plural() {}

    /** Returns the number and the noun, as in "1 row" and "2 rows". */
    public static String of(long count, String noun) {
        return count + " " + noun(count, noun);
    }

    public static String noun(long count, String singular) {
        return count == 1 ? singular : singular + "s";
    }
}
