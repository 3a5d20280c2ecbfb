package io.reactivedata.csv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the names of columns from the cells of a header. */
final class ColumnNames {
    private ColumnNames() {}

    /** A repeated name becomes name_2 and an empty one column_N, but never one that the header itself has. */
    static List<String> unique(List<String> cells) {
        Set<String> taken = new HashSet<>(cells);
        Map<String, Integer> uses = new HashMap<>();
        List<String> names = new ArrayList<>(cells.size());
        for (String cell : cells) {
            String stem = cell.isBlank() ? "column_" + (names.size() + 1) : cell;
            String name = stem;
            boolean free = cell.isBlank() ? taken.add(stem) : uses.putIfAbsent(stem, 1) == null;
            while (!free) {
                name = stem + "_" + uses.compute(stem, (unused, count) -> count == null ? 2 : count + 1);
                free = taken.add(name);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}
