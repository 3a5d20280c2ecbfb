package io.reactivedata.function;

import java.io.Serializable;
import reactor.core.publisher.Mono;

/**
 * One of the consumers of a streaming split. It is called on a thread of its own, and may block.
 *
 * @param <S> its share of the rows, a dataset
 */
@FunctionalInterface
public interface ShareConsumer<S, R> extends Serializable {
    /** Returns the work on share number {@code index}, counted from 0. The share lasts until that work ends. */
    Mono<R> consume(int index, S share) throws Exception;
}
