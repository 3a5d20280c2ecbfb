package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which of a topic's messages a source reads.
 *
 * @param until null if it has no end
 * @param group null if it takes all partitions itself
 */
record Extent(
        Offsets from, @Nullable Offsets until, @Nullable String group) implements Serializable {
    static final Extent ALL = new Extent(Offsets.earliest(), null, null);

    Extent {
        requireNonNull(from, "from");
        if (group != null && group.isBlank()) {
            throw new IllegalArgumentException("Cannot read in a group without a name");
        } else if (group != null && until != null) {
            throw new IllegalArgumentException("Cannot read until " + until + " in the group " + group
                    + ": a group has no end, so leave out one of them");
        }
    }
}
