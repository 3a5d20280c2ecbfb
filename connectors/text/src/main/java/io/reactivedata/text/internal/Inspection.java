package io.reactivedata.text.internal;

import io.reactivedata.files.InspectedFile;
import java.io.IOException;
import java.util.List;

/**
 * How a text format finds out what the inputs of one run hold.
 *
 * @param <T> what it keeps of each input. There may be many thousands, so evidence is better merged as it is found.
 */
public interface Inspection<T> {
    /** Looks at one input. Called for several at once, in any order. */
    T look(Probe probe) throws IOException;

    /** Settles the schema, and returns an outcome for each input, in their order. */
    List<InspectedFile> conclude(List<T> inputs);
}
