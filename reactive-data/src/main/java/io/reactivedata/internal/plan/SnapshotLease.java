package io.reactivedata.internal.plan;

import java.util.Set;

/**
 * Keeps a snapshot's rows alive for as long as it is reachable. Datasets hold leases and plans do not, so a lineage can
 * go on naming a snapshot whose rows are gone.
 */
public final class SnapshotLease {
    private final SnapshotOp op = new SnapshotOp(this);

    @SuppressWarnings("UnusedVariable") // To be reachable is all that they are for.
    private volatile Set<SnapshotLease> earlier;

    /** Leases a new snapshot, which holds those that it is computed from until it is complete. */
    public SnapshotLease(Set<SnapshotLease> earlier) {
        this.earlier = earlier;
    }

    public SnapshotOp op() {
        return op;
    }

    public void letGoOfEarlier() {
        earlier = Set.of();
    }
}
