package io.reactivedata.connector;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A source or sink as data: the name of its {@link Connector}, and the options from which that makes it again.
 *
 * <p>A value is a string, character, boolean, number, enum, UUID, date, time, {@code Duration}, {@code DataType},
 * {@code Schema}, {@code Expr}, {@link NamedConnection}, {@link Source} or {@link Sink}, or a list of values, or a map of
 * them by string. Lineage refuses text that looks like a secret, such as a URL with a password or a signature.
 */
public final class Description {
    private final String name;
    private final Map<String, Object> options;

    private Description(String name, Map<String, Object> options) {
        this.name = name;
        this.options = Collections.unmodifiableMap(options);
    }

    public static Description of(String name) {
        return new Description(requireNonNull(name, "name"), Map.of());
    }

    /** Returns a copy with one more option. A null is left out. */
    public Description with(String key, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        Map<String, Object> more = new TreeMap<>(options);
        more.put(key, value);
        return new Description(name, more);
    }

    /** Returns a copy with one more option, unless that has its default. */
    public Description with(String key, @Nullable Object value, Object byDefault) {
        return byDefault.equals(value) ? this : with(key, value);
    }

    /** Returns a copy with an option that is either true or left out. */
    public Description flag(String key, boolean set) {
        return with(key, set, false);
    }

    public String name() {
        return name;
    }

    /** Returns the options in the order of their keys. */
    public Map<String, Object> options() {
        return options;
    }
}
