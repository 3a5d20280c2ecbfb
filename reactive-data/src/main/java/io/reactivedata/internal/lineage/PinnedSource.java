package io.reactivedata.internal.lineage;

import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import io.reactivedata.internal.plan.Plan;
import java.util.List;
import reactor.core.publisher.Mono;

/** A source that opens only while its inputs are as they were when they were pinned. */
record PinnedSource(Source source, List<InputVersion> pins) implements ForwardingSource {
    static List<InputVersion> pinsOf(Plan.Read read) {
        return read.source() instanceof PinnedSource pinned ? pinned.pins : List.of();
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return source.open(request)
                .doOnNext(table -> InputVersion.difference(pins, table.inputVersions())
                        .ifPresent(difference -> {
                            throw new ReadException("Cannot read " + source + " as it was pinned: " + difference
                                    + ". To read what is there now, load the lineage withoutPins()");
                        }));
    }

    @Override
    public String toString() {
        return source + ", pinned";
    }
}
