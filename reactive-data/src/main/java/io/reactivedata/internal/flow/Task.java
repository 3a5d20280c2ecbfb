package io.reactivedata.internal.flow;

import java.util.function.ToLongFunction;
import reactor.core.publisher.Flux;

/**
 * A piece of work for an {@link OrderedMerge}.
 *
 * @param workingBytes the memory that it needs from its start to its end
 * @param output the work itself, which finds its own threads
 * @param itemBytes the memory behind an item of its output
 */
public record Task<T>(long workingBytes, Flux<T> output, ToLongFunction<T> itemBytes) {}
