package io.reactivedata.internal.plan;

import io.reactivedata.connector.Rejects;
import org.jspecify.annotations.Nullable;

/**
 * An operation at its place in a plan.
 *
 * @param concurrency the most tasks or calls at once, or 0 for the default
 * @param rejects where its bad rows go; known only once the whole plan is
 */
public record Step(
        Op op, CallSite site, int concurrency, @Nullable Rejects rejects) {
    public Step(Op op, CallSite site) {
        this(op, site, 0, null);
    }

    public Step withConcurrency(int most) {
        return new Step(op, site, most, rejects);
    }

    Step withOp(Op other) {
        return new Step(other, site, concurrency, rejects);
    }

    Step withRejects(@Nullable Rejects target) {
        return new Step(op, site, concurrency, target);
    }

    @Override
    public String toString() {
        return concurrency > 0 ? op + " with concurrency " + concurrency : op.toString();
    }
}
