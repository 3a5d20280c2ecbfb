package io.reactivedata.function;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import io.reactivedata.error.internal.Plural;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Turns columns into the flat arrays that models take, and their answers into columns.
 *
 * <p>An array has one row after another. Within a row come the named columns in turn: a number, a boolean as 0 or 1, or
 * all the elements of a list, which must be as long in every row. The array is the caller's to change. A null is a
 * {@link ValueException}.
 */
public final class Tensors {
    private Tensors() {}

    /** Returns the nearest floats. A number too large for one is an error. */
    public static float[] floats(Block batch, String first, String... more) {
        return floats(batch, listOf(first, more));
    }

    public static float[] floats(Block batch, List<String> columns) {
        return interleave(float[]::new, batch, columns, Feature::copyTo);
    }

    /** Returns the nearest doubles. */
    public static double[] doubles(Block batch, String first, String... more) {
        return doubles(batch, listOf(first, more));
    }

    public static double[] doubles(Block batch, List<String> columns) {
        return interleave(double[]::new, batch, columns, Feature::copyTo);
    }

    /** Returns longs. A number with a fraction is an error. */
    public static long[] longs(Block batch, String first, String... more) {
        return longs(batch, listOf(first, more));
    }

    public static long[] longs(Block batch, List<String> columns) {
        return interleave(long[]::new, batch, columns, Feature::copyTo);
    }

    /** Makes a list of each {@code width} values, without copying: {@code lists(FloatColumn.of(embeddings), 384)}. */
    public static Column lists(Column values, int width) {
        if (width < 1 || values.size() % width != 0) {
            throw new IllegalArgumentException(
                    "Cannot cut " + Plural.of(values.size(), "value") + " into lists of " + width);
        }
        int[] offsets = new int[values.size() / width + 1];
        Arrays.setAll(offsets, row -> row * width);
        return new ListColumn(values, offsets, offsets.length - 1, Validity.ALL);
    }

    private static List<String> listOf(String first, String[] more) {
        return Stream.concat(Stream.of(first), Arrays.stream(more)).toList();
    }

    private static List<Feature> features(Block batch, List<String> columns) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("Cannot use an empty list: at least one column is needed");
        }
        return columns.stream().map(name -> Feature.of(batch, name)).toList();
    }

    /** Lays the features side by side, in an array that the first argument makes. */
    private static <A> A interleave(IntFunction<A> array, Block batch, List<String> columns, Copy<A> copy) {
        List<Feature> features = features(batch, columns);
        int stride = features.stream().mapToInt(Feature::width).reduce(0, Math::addExact);
        A target = array.apply(Math.multiplyExact(batch.rowCount(), stride));
        int offset = 0;
        for (Feature feature : features) {
            copy.into(feature, target, offset, stride);
            offset += feature.width();
        }
        return target;
    }

    private interface Copy<A> {
        void into(Feature feature, A target, int offset, int stride);
    }
}
