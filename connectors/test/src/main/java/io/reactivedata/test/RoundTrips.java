package io.reactivedata.test;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Lineage;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Sends a source or sink through lineage as text, and returns what another process would load. It checks that this is
 * described alike. To find an option that a description leaves out, compare the two objects too.
 */
public final class RoundTrips {
    private static final String CARRIER = "carrier";

    private RoundTrips() {}

    public static Source of(Source source, Catalog catalog) {
        return carry(source, Source.class, catalog);
    }

    public static Sink of(Sink sink, Catalog catalog) {
        return carry(sink, Sink.class, catalog);
    }

    private static <T extends Serializable> T carry(T connector, Class<T> type, Catalog catalog) {
        String json = Dataset.read(new Carrier(connector)).lineage().toJson();
        List<T> loaded = new ArrayList<>();
        Catalog unpacking = catalog.source(CARRIER, options -> {
            loaded.add(options.get("load", type));
            return new Carrier(loaded.get(0));
        });
        assertEquals(
                json,
                Dataset.fromLineage(Lineage.parse(json), unpacking).lineage().toJson(),
                "the lineage after loading");
        return loaded.get(0);
    }

    /** A plan does not hand out its sources and sinks, so this one holds another as an option. */
    private record Carrier(Serializable load) implements Source {
        @Override
        public Mono<Table> open(OpenRequest request) {
            return Mono.error(new UnsupportedOperationException("A carrier is never read"));
        }

        @Override
        public Description describe() {
            return Description.of(CARRIER).with("load", load);
        }
    }
}
