package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.TaskSize;
import java.util.function.ToLongFunction;
import reactor.core.publisher.Flux;

/**
 * A piece of work for an {@link OrderedMerge}.
 *
 * @param workingBytes the memory that it needs from its start to its end
 * @param output the work itself, which finds its own threads
 * @param itemBytes the memory behind an item of its output
 * @param size what the statistics show as its size
 */
public record Task<T>(long workingBytes, Flux<T> output, ToLongFunction<T> itemBytes, TaskSize size) {
    public Task(long workingBytes, Flux<T> output, ToLongFunction<T> itemBytes) {
        this(workingBytes, output, itemBytes, TaskSize.OF_OUTPUT);
    }
}
