package io.reactivedata.connector;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/**
 * A connection, client or credential under a name. Lineage holds the name alone, and the application that loads it
 * supplies the value in its catalog. It can be serialized if its value can.
 */
public record NamedConnection<T>(String name, T value) implements Serializable {
    public NamedConnection {
        requireNonNull(name, "name");
        requireNonNull(value, "value");
    }

    /** Returns the name, and nothing of the value. */
    @Override
    public String toString() {
        return name;
    }
}
