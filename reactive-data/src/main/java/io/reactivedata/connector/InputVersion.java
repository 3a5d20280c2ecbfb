package io.reactivedata.connector;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.internal.Plural;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One input of a {@link Table}, such as a file, as it is at one time. It is stored and shown, so it holds no secret.
 *
 * @param name its absolute path or URI, or whatever else tells it from the table's other inputs
 * @param bytes its size, or -1 if that is not known
 * @param version text that changes whenever it does
 */
public record InputVersion(String name, long bytes, String version) implements Serializable {
    public InputVersion {
        requireNonNull(name, "name");
        requireNonNull(version, "version");
    }

    /** Names an input that was changed, removed or added, as in {@code /in/a.csv was removed}, if there is one. */
    public static Optional<String> difference(List<InputVersion> before, List<InputVersion> now) {
        Map<String, InputVersion> unmatched = new LinkedHashMap<>();
        now.forEach(input -> unmatched.put(input.name, input));
        List<String> differences = new ArrayList<>();
        for (InputVersion old : before) {
            InputVersion current = unmatched.remove(old.name);
            if (current == null) {
                differences.add(old.name + " was removed");
            } else if (current.bytes != old.bytes) {
                differences.add(
                        old.name + " was changed from " + old.bytes + " to " + Plural.of(current.bytes, "byte"));
            } else if (!current.version.equals(old.version)) {
                differences.add(old.name + " was changed");
            }
        }
        unmatched.keySet().forEach(name -> differences.add(name + " was added"));
        String others = differences.size() > 1 ? " (1 of " + differences.size() + " differences)" : "";
        return differences.stream().findFirst().map(first -> first + others);
    }
}
