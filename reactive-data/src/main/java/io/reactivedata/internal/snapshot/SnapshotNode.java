package io.reactivedata.internal.snapshot;

import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.SnapshotLease;
import io.reactivedata.internal.plan.SnapshotOp;
import org.jspecify.annotations.Nullable;

/** A snapshot in the user's plan, which it is computed from. */
record SnapshotNode(Plan.Then node) {
    SnapshotOp op() {
        return (SnapshotOp) node.step().op();
    }

    Plan origin() {
        return node.input();
    }

    /** Makes an edition the snapshot's, unless another run has replaced the expected one first. */
    void attach(@Nullable Edition expected, Edition next) {
        op().replace(expected, next);
        noteProgress(next);
    }

    void noteProgress(Edition edition) {
        if (edition.isComplete()) {
            op().lease().ifPresent(SnapshotLease::letGoOfEarlier);
        }
    }

    ReadException cannotRebuild(String reason, @Nullable DataException cause) {
        return new ReadException("Cannot rebuild the " + this + ": " + reason, cause);
    }

    @Override
    public String toString() {
        return "snapshot of " + node.step().site();
    }
}
