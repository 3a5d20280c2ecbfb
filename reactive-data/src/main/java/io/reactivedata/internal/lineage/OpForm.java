package io.reactivedata.internal.lineage;

import io.reactivedata.connector.Description;
import io.reactivedata.internal.plan.Op;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How one class of {@link Op} is stored.
 *
 * @param name what documents call it, for good
 * @param writer adds an operation's options to a description
 * @param reader makes the operation again, and checks what the method that adds it would
 */
record OpForm<O extends Op>(
        String name, Class<O> type, BiFunction<O, Description, Description> writer, Function<Fields, O> reader) {

    /** The bound on the class lets {@code O} be generic, which a class literal is not. */
    @SuppressWarnings("unchecked")
    static <O extends Op> OpForm<O> of(
            String name,
            Class<? super O> type,
            BiFunction<O, Description, Description> writer,
            Function<Fields, O> reader) {
        return new OpForm<>(name, (Class<O>) type, writer, reader);
    }

    Description describe(Op op) {
        return writer.apply(type.cast(op), Description.of(name));
    }
}
