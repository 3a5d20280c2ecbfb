package io.reactivedata.internal.plan;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays out the parts of a plan as text. Parts are numbered if there are several, so that they can refer to each other. */
public final class Outline {
    private Outline() {}

    public static String of(List<List<String>> parts) {
        if (parts.size() == 1) {
            return String.join("\n", parts.get(0));
        }
        return IntStream.range(0, parts.size())
                .mapToObj(place -> label(place) + "\n  " + String.join("\n  ", parts.get(place)))
                .collect(Collectors.joining("\n"));
    }

    /** Returns the first line of a part that takes its rows from other parts. */
    public static String reference(List<Integer> inputs) {
        return (inputs.size() > 1 ? "union" : "share") + labels(inputs);
    }

    public static String join(JoinSpec spec, List<Integer> inputs) {
        return spec.describe(labels(inputs));
    }

    private static String labels(List<Integer> places) {
        return places.stream().map(Outline::label).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String label(int place) {
        return "#" + (place + 1);
    }
}
