package io.reactivedata.r2dbc;

import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.ConnectionFactoryMetadata;
import io.reactivedata.error.DataException;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.reactivestreams.Publisher;

/** A factory that travels as its URL. All copies in a JVM share one driver's factory, which may be a pool. */
record UrlConnections(String url) implements ConnectionFactory, Serializable {
    private static final Map<String, ConnectionFactory> FACTORIES = new ConcurrentHashMap<>();

    @Override
    public Publisher<? extends Connection> create() {
        return factory().create();
    }

    @Override
    public ConnectionFactoryMetadata getMetadata() {
        return factory().getMetadata();
    }

    private ConnectionFactory factory() {
        try {
            return FACTORIES.computeIfAbsent(url, ConnectionFactories::get);
        } catch (IllegalArgumentException | IllegalStateException e) {
            // The cause is left out, because it quotes the URL with its password.
            throw new DataException("Cannot use the database's URL: it must have the form "
                    + "r2dbc:postgresql://user:password@host:port/database, and its driver must be on the class path");
        }
    }

    @Override
    public String toString() {
        return "connections by URL";
    }
}
