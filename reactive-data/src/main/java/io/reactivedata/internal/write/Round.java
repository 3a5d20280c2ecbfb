package io.reactivedata.internal.write;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DistributedTransaction;
import io.reactivedata.connector.TaskWriters;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The parts that tasks in other processes stage for one sink, up to the end of the run or its next checkpoint. They are
 * recorded in the order of the tasks, however these finish.
 */
public final class Round {
    private final DistributedTransaction transaction;
    private final TaskWriters writers;
    private final Consumer<WriteResult> record;
    private final NavigableMap<Integer, List<WriteResult>> early = new TreeMap<>();
    private final List<WriteResult> recorded = new ArrayList<>();
    private int reserved;
    private int next;

    Round(DistributedTransaction transaction, TaskWriters writers, Consumer<WriteResult> record) {
        this.transaction = transaction;
        this.writers = writers;
        this.record = record;
    }

    public TaskWriters writers() {
        return writers;
    }

    /** Returns the first of so many consecutive numbers for tasks. */
    public synchronized int reserve(int tasks) {
        reserved += tasks;
        return reserved - tasks;
    }

    /** Takes the parts of the one attempt of a task that counts. */
    public synchronized void staged(int task, List<WriteResult> parts) {
        early.put(task, parts);
        while (early.containsKey(next)) {
            recordFirst();
            next++;
        }
    }

    /** Hands the parts to the sink. Tasks that set rows aside may never have run, so there can be gaps. */
    synchronized void end() {
        while (!early.isEmpty()) {
            recordFirst();
        }
        transaction.adopt(List.copyOf(recorded));
    }

    private void recordFirst() {
        for (WriteResult part : early.pollFirstEntry().getValue()) {
            recorded.add(part);
            record.accept(part);
        }
    }
}
