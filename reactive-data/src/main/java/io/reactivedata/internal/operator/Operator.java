package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/** A transformation of blocks. The result may be subscribed any number of times. */
@FunctionalInterface
public interface Operator {
    Flux<Block> apply(Flux<Block> blocks);

    /** Chains narrow operators. Neighbouring kernels and expansions become one loop, so thousands need no deep stack. */
    static Operator chain(List<Operator> operators) {
        List<Operator> links = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= operators.size(); next++) {
            if (next == operators.size()
                    || !Fused.takes(operators.get(next - 1))
                    || !Fused.takes(operators.get(next))) {
                links.add(Fused.of(operators.subList(first, next)));
                first = next;
            }
        }
        return blocks -> {
            Flux<Block> flux = blocks;
            for (Operator link : links) {
                flux = link.apply(flux);
            }
            return flux;
        };
    }
}
