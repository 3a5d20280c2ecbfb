package io.reactivedata.block.internal;

import io.reactivedata.block.Schema;
import java.util.List;
import java.util.Locale;

/** Matches names exactly, else ignoring case, spaces and underscores. */
public final class LooseNames {
    private LooseNames() {}

    /** Returns the columns that a name may mean. */
    public static List<String> matching(String name, Schema schema) {
        if (schema.contains(name)) {
            return List.of(name);
        }
        String wanted = loose(name);
        return schema.names().stream()
                .filter(other -> loose(other).equals(wanted))
                .toList();
    }

    private static String loose(String name) {
        return name.replace(" ", "").replace("_", "").toLowerCase(Locale.ROOT);
    }
}
