package io.reactivedata.internal.write;

import io.reactivedata.connector.Table;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What the rows at some point of a plan were computed from, gathered while the plan is wired. */
public record Ancestry(Set<Table> tables, Set<RejectLog.Inlet> rejects) {
    /** Returns a new ancestry of all that these have so far. */
    public static Ancestry of(List<Ancestry> inputs) {
        Ancestry all = new Ancestry(Collections.newSetFromMap(new IdentityHashMap<>()), new HashSet<>());
        for (Ancestry input : inputs) {
            all.tables.addAll(input.tables);
            all.rejects.addAll(input.rejects);
        }
        return all;
    }
}
