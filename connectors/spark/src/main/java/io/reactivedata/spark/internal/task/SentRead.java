package io.reactivedata.spark.internal.task;

import io.reactivedata.block.Block;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.read.ReadSpec;
import io.reactivedata.internal.read.Reading;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * A read as an executor gets it, with the narrow steps that run inside its tasks.
 *
 * @param start where the read goes on, after a checkpoint
 * @param concurrency the most pieces of a partition to read at once
 */
public record SentRead(
        ReadSpec spec,
        CallSite site,
        Progress.Position start,
        int concurrency,
        Channel<Tally> tally,
        @Nullable SentRejects rejects,
        List<SentStep> fused)
        implements Serializable {
    /** The consecutive pieces that one partition reads, and the number of the first. */
    public record Assignment(int first, List<Piece> pieces) implements Serializable {}

    public Feed feedOf(byte[] serializedAssignment, int partition) {
        return attempt -> {
            Assignment own = Serial.read(Assignment.class, serializedAssignment);
            OperatorMeter meter = attempt.meter(tally, partition, site);
            Reading reading = attempt.run().reading(spec, SentRejects.open(rejects, attempt, partition), meter);
            Operator steps = SentStep.fused(fused, attempt, partition);
            Flux<Task<Block>> tasks = Flux.range(0, own.pieces.size())
                    .map(i -> reading.taskFrom(start, own.first + i, own.pieces.get(i), steps));
            return attempt.run().read(meter, tasks, concurrency);
        };
    }
}
