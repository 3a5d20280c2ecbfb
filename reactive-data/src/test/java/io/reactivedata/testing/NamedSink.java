package io.reactivedata.testing;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.Options;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import reactor.core.publisher.Mono;

/** A sink with a description: it writes to the {@link MemorySink} that is its connection. */
public record NamedSink(NamedConnection<MemorySink> target) implements Sink {
    public static NamedSink of(String name, MemorySink target) {
        return new NamedSink(new NamedConnection<>(name, target));
    }

    public static NamedSink load(Options options) {
        return new NamedSink(options.connection("target", MemorySink.class));
    }

    @Override
    public Mono<Transaction> begin(WriteContext context) {
        return target.value().begin(context);
    }

    @Override
    public Description describe() {
        return Description.of("memory").with("target", target);
    }
}
