package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/** A transformation of blocks. The result may be subscribed any number of times. */
@FunctionalInterface
public interface Operator {
    Flux<Block> apply(Flux<Block> blocks);

    /** Chains operators. Neighbouring kernels become one loop, so a chain of thousands needs no deep stack. */
    static Operator chain(List<Operator> operators) {
        List<Operator> links = new ArrayList<>();
        List<Kernel> kernels = new ArrayList<>();
        for (Operator operator : operators) {
            if (operator instanceof PerBlock perBlock) {
                kernels.add(perBlock.kernel());
            } else {
                links.add(new PerBlock(Kernel.inTurn(kernels)));
                links.add(operator);
                kernels.clear();
            }
        }
        links.add(new PerBlock(Kernel.inTurn(kernels)));
        return blocks -> {
            Flux<Block> flux = blocks;
            for (Operator link : links) {
                flux = link.apply(flux);
            }
            return flux;
        };
    }
}
