package io.reactivedata.internal.plan;

import io.reactivedata.connector.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * A node of a plan as the user built it. Nodes are compared by identity: one that is reached along several paths is
 * computed once. Plans can be very long, so nothing may recurse along {@link Then}.
 */
public sealed interface Plan {
    List<Plan> inputs();

    /**
     * The rows of a source.
     *
     * @param parallelism the number of blocks asked for, or 0
     * @param concurrency the most tasks at once, or 0 for the engine's number of threads
     */
    record Read(Source source, int parallelism, int concurrency, CallSite site) implements Plan {
        /** Makes a read that no line of the user's has added. */
        public Read(Source source, int parallelism, int concurrency) {
            this(source, parallelism, concurrency, new CallSite("read", null, 0));
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }

        @Override
        public String toString() {
            return "read(" + source + (parallelism > 0 ? ", parallelism " + parallelism : "") + ")";
        }
    }

    record Then(Plan input, Step step) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }
    }

    record Union(List<Plan> inputs, CallSite site) implements Plan {
        /** Unites two plans. A union of unions is kept flat, so that folding many datasets builds no deep tree. */
        public static Union of(Plan first, Plan second, CallSite site) {
            List<Plan> inputs = Stream.of(first, second)
                    .flatMap(plan -> plan instanceof Union union ? union.inputs.stream() : Stream.of(plan))
                    .toList();
            return new Union(inputs, site);
        }
    }

    record Joined(Plan left, Plan right, JoinSpec spec, CallSite site) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }
    }
}
