package io.reactivedata.internal.job;

import io.reactivedata.internal.operator.Stateful;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** The {@link Stateful} operators of a stream, in the order of its plan. */
public final class States {
    private final List<Stateful> operators = new CopyOnWriteArrayList<>();
    private final Queue<byte[]> committed;
    private final Queue<byte[]> pending;
    private volatile boolean flushing;

    /** Takes what the operators held after the last committed epoch, and after one that is to be replayed. */
    States(List<byte[]> committed, List<byte[]> pending) {
        this.committed = new ConcurrentLinkedQueue<>(committed);
        this.pending = new ConcurrentLinkedQueue<>(pending);
    }

    /** Adds the next operator as the first epoch is wired. */
    public void add(Stateful operator) {
        operator.carryOn(committed.poll());
        Optional.ofNullable(pending.poll()).ifPresent(operator::repeatUpTo);
        if (flushing) {
            operator.flush();
        }
        operators.add(operator);
    }

    List<byte[]> save() {
        return operators.stream().map(Stateful::save).toList();
    }

    /** Has the next epoch emit all that is held, and tells whether there may be anything. */
    boolean flush() {
        flushing = true;
        operators.forEach(Stateful::flush);
        return !operators.isEmpty() || !committed.isEmpty();
    }
}
