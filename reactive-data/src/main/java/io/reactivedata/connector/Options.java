package io.reactivedata.connector;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The options of a source or sink, or the arguments of a function, as a lineage document gives them. Ask for a value by
 * a class that {@link Description} lists, or by {@code Options} for a map whose values differ in type. One that is
 * missing or of another type is an error, and so is one that nobody asks for.
 */
public interface Options {
    boolean has(String key);

    <V> V get(String key, Class<V> type);

    default <V> V get(String key, Class<V> type, V byDefault) {
        return has(key) ? get(key, type) : byDefault;
    }

    default <V> Optional<V> find(String key, Class<V> type) {
        return has(key) ? Optional.of(get(key, type)) : Optional.empty();
    }

    default boolean flag(String key) {
        return get(key, Boolean.class, false);
    }

    /** Returns a list, which is empty if the option is left out. */
    <V> List<V> list(String key, Class<V> type);

    /** Returns a map in the order of its keys, which is empty if the option is left out. */
    <V> Map<String, V> map(String key, Class<V> type);

    /**
     * Returns a path, glob or URL, once the catalog has moved and allowed it. Read every option that says where to read or
     * write this way, or the catalog has no hold on it.
     */
    String path(String key);

    /** Returns a list of what {@link #path} returns. */
    List<String> paths(String key);

    /** Returns what the catalog supplies for a {@link NamedConnection}. */
    <T> NamedConnection<T> connection(String key, Class<T> type);

    /** Starts to set the options that are present on something whose methods return copies. */
    default <S> Setter<S> on(S target) {
        return new Setter<>(this, target);
    }

    /** Sets options one by one: {@code options.on(sink).set("header", Boolean.class, CsvSink::header).done()}. */
    final class Setter<S> {
        private final Options options;
        private final S target;

        private Setter(Options options, S target) {
            this.options = options;
            this.target = target;
        }

        public <V> Setter<S> set(String key, Class<V> type, BiFunction<S, V, S> method) {
            return options.has(key) ? options.on(method.apply(target, options.get(key, type))) : this;
        }

        public <V> Setter<S> list(String key, Class<V> type, BiFunction<S, List<V>, S> method) {
            return options.has(key) ? options.on(method.apply(target, options.list(key, type))) : this;
        }

        public Setter<S> flag(String key, UnaryOperator<S> method) {
            return options.flag(key) ? options.on(method.apply(target)) : this;
        }

        public S done() {
            return target;
        }
    }
}
