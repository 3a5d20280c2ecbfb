package io.reactivedata.function;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * What lineage holds in place of a function: a name, a version and arguments. Raise the version when the function starts
 * to give other results, so that an older document is refused instead of replayed wrongly.
 *
 * <pre>{@code trips.map(Fare.class, named("fare").function(Fare::of))}</pre>
 *
 * @param arguments plain values, of the kinds that a {@link io.reactivedata.connector.Description} takes
 */
public record FunctionName(String name, int version, Map<String, Object> arguments) implements Serializable {
    public FunctionName {
        if (name.isBlank() || version < 1) {
            throw new IllegalArgumentException("Cannot name a function '" + name + "' of version " + version
                    + ": it needs a name, and a version of at least 1");
        }
        arguments = Map.copyOf(arguments);
    }

    /** Names version 1 of a function. */
    public static FunctionName named(String name) {
        return named(name, 1);
    }

    public static FunctionName named(String name, int version) {
        return new FunctionName(name, version, Map.of());
    }

    /** Returns a copy with one more argument, from which a catalog can make the function again. */
    public FunctionName with(String argument, Object value) {
        Map<String, Object> more = new HashMap<>(arguments);
        more.put(argument, requireNonNull(value, argument));
        return new FunctionName(name, version, more);
    }

    /** Names a function for {@code map}, {@code flatMap}, {@code mapAsync} or {@code mapGroups}. */
    public <T, R> RowFunction<T, R> function(RowFunction<T, R> body) {
        return new NamedFunctions.OfRow<>(this, requireNonNull(body, "body"));
    }

    public <T> RowPredicate<T> predicate(RowPredicate<T> body) {
        return new NamedFunctions.OfPredicate<>(this, requireNonNull(body, "body"));
    }

    public <T> RowMerger<T> merger(RowMerger<T> body) {
        return new NamedFunctions.OfMerger<>(this, requireNonNull(body, "body"));
    }

    public BlockFunction blockFunction(BlockFunction body) {
        return new NamedFunctions.OfBlock(this, requireNonNull(body, "body"));
    }

    /** Names what opens the models or clients of {@code mapBatches}. */
    public BatchMapper.Opener opener(BatchMapper.Opener body) {
        return new NamedFunctions.OfOpener(this, requireNonNull(body, "body"));
    }

    public BlockTransformer transformer(BlockTransformer body) {
        return new NamedFunctions.OfTransformer(this, requireNonNull(body, "body"));
    }

    @Override
    public String toString() {
        return "'" + name + "' version " + version;
    }
}
