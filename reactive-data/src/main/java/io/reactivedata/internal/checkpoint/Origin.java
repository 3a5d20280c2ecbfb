package io.reactivedata.internal.checkpoint;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.InputVersion;
import java.util.List;
import java.util.Map;

/**
 * What a job began with. Its progress means something only to a run that has the same.
 *
 * @param plan a description of each node
 * @param blockRows the size of the blocks that its reads ask for, on which the rows that a task skips may depend
 * @param inputs by the place of the read in the plan
 */
public record Origin(String jobId, List<String> plan, int blockRows, Map<Integer, Input> inputs) {
    /**
     * One read.
     *
     * @param cut a digest of how it was cut into tasks
     */
    public record Input(List<InputVersion> versions, Schema schema, String cut) {}
}
