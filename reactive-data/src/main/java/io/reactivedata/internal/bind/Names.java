package io.reactivedata.internal.bind;

import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import java.util.List;
import java.util.Locale;

/** Matches names exactly, else ignoring case, spaces and underscores. */
final class Names {
    private Names() {}

    /** Returns the position of the one column that a name means. */
    static int find(String name, Schema schema, String wantedBy) {
        List<String> matches = matching(name, schema);
        if (matches.size() > 1) {
            throw new SchemaException("Cannot choose a column for " + wantedBy + ": '" + name + "' matches each of "
                    + matches + ". Rename or drop all but one");
        }
        try {
            return schema.positionOf(matches.isEmpty() ? name : matches.get(0));
        } catch (SchemaException e) {
            throw new SchemaException(e.getMessage() + " (needed for " + wantedBy + ")");
        }
    }

    static List<String> matching(String name, Schema schema) {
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
