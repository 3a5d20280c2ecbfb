package io.reactivedata.block;

import java.io.Serializable;
import java.util.Map;

/**
 * One part that a sink has staged. It becomes visible when the sink commits.
 *
 * @param location where the part is once committed, such as a file's path
 * @param details whatever else the sink needs to commit or abort the part
 */
public record WriteResult(String location, long rows, long bytes, Map<String, String> details) implements Serializable {
    public WriteResult {
        details = Map.copyOf(details);
    }

    public WriteResult(String location, long rows, long bytes) {
        this(location, rows, bytes, Map.of());
    }
}
