package io.reactivedata.kafka;

import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** Decides which partitions a {@link Follower} reads, and from where. Its thread makes all calls but {@link #acknowledge}. */
interface Assignment {
    /** Takes note of the topic's partitions, and returns the new starts that a checkpoint must keep. */
    Map<Integer, Long> cover(List<Integer> partitions);

    /** Completes once the brokers know what the sinks have committed, if they need to. */
    default Mono<Void> acknowledge(Map<Integer, Long> offsets) {
        return Mono.empty();
    }

    default void betweenPolls() {}

    /** Says that there will be no more polls. */
    default void end(Throwable cause) {}
}
