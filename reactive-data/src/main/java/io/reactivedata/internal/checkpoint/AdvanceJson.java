package io.reactivedata.internal.checkpoint;

import static io.reactivedata.internal.lineage.StoredJson.object;

import io.reactivedata.connector.Options;
import io.reactivedata.internal.lineage.StoredJson;
import java.util.Base64;
import java.util.TreeMap;

/** The lines that an unbounded job adds to its checkpoint. */
final class AdvanceJson {
    private AdvanceJson() {}

    /** @param committed whether all sinks have what leads up to the advance */
    static String write(Advance advance, boolean committed) {
        return StoredJson.print(object(
                "nextEpoch", advance.nextEpoch(),
                "committed", committed,
                "reads",
                        CheckpointJson.numbered(
                                advance.spans(),
                                (place, span) ->
                                        object("from", new TreeMap<>(span.from()), "to", new TreeMap<>(span.to()))),
                "states",
                        advance.states().stream()
                                .map(Base64.getEncoder()::encodeToString)
                                .toList()));
    }

    static boolean isAdvance(Options json) {
        return json.has("nextEpoch");
    }

    static void readInto(StreamProgress progress, Options json) {
        Advance advance = new Advance(
                json.get("nextEpoch", Long.class),
                CheckpointJson.byNumber(
                        json.map("reads", Options.class),
                        (place, span) ->
                                new Advance.Span(span.map("from", String.class), span.map("to", String.class))),
                json.list("states", byte[].class));
        if (json.flag("committed")) {
            progress.settle(advance);
        } else {
            progress.stage(advance);
        }
    }
}
