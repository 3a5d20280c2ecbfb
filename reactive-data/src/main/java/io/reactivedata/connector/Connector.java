package io.reactivedata.connector;

import io.reactivedata.error.LineageException;

/**
 * Makes sources and sinks again from their {@link Description}s. List the class in
 * {@code META-INF/services/io.reactivedata.connector.Connector}, and every catalog finds it by its name. Loading does no I/O.
 */
public interface Connector {
    /** Returns the name in its descriptions. Stored documents hold it, so it never changes. */
    String name();

    default Source source(Options options) {
        throw new LineageException("Cannot read from '" + name() + "': that connector has no source");
    }

    default Sink sink(Options options) {
        throw new LineageException("Cannot write to '" + name() + "': that connector has no sink");
    }
}
