package io.reactivedata.spark.internal.task;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.wiring.PlanMeters;
import io.reactivedata.internal.wiring.StepOperators;
import reactor.core.publisher.Flux;

/** A step within one attempt, and the parts that its operator is made of. */
public record LiveStep(Step step, Schema input, OperatorMeter meter, Guard guard, StepOperators operators) {
    /** Returns the operator that one machine would use, or the first half of a reduction. */
    public Operator operator() {
        return PlanMeters.metered(step.op(), operators.operatorOf(step, input, guard), meter);
    }

    /** Takes blocks through another operator, whose output counts as the step's. */
    public Flux<Block> through(Operator operator, Flux<Block> blocks) {
        return PlanMeters.around(meter, operator).apply(blocks);
    }

    public Exchange exchange() {
        return operators.exchange();
    }
}
