package io.reactivedata.expr;

import io.reactivedata.error.internal.Plural;
import java.util.Set;

/** How many arguments each function takes. A call that was loaded rather than built can have any number. */
final class Arity {
    private static final Set<String> ONE_OR_MORE = Set.of("and", "or", "in", "coalesce", "concat");
    private static final Set<String> TWO = Set.of(
            "eq",
            "ne",
            "lt",
            "le",
            "gt",
            "ge",
            "plus",
            "minus",
            "times",
            "div",
            "mod",
            "round",
            "pow",
            "least",
            "greatest",
            "contains",
            "startsWith",
            "endsWith",
            "position",
            "split",
            "like",
            "containsRegex",
            "truncateTo",
            "inZone",
            "format",
            "parseDate",
            "parseTimestamp");
    private static final Set<String> THREE =
            Set.of("substring", "replace", "extractRegex", "replaceRegex", "shift", "until");

    private Arity() {}

    static void check(Operands call) {
        String function = call.function();
        int takes = THREE.contains(function) ? 3 : TWO.contains(function) ? 2 : 1;
        if (call.size() < takes) {
            throw call.refuse("it has too few arguments");
        }
        if (call.size() > takes && !ONE_OR_MORE.contains(function)) {
            throw call.refuse(
                    "there is no function named '" + function + "' that takes " + Plural.of(call.size(), "argument"));
        }
    }
}
