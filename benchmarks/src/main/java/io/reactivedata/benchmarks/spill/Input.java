package io.reactivedata.benchmarks.spill;

import io.reactivedata.Dataset;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.Locale;

/** Rows numbered from 0, each with its key as a text of 32 characters. What each key has is known without running anything. */
record Input(int size, Shape shape) implements Serializable {
    enum Shape {
        /** Each key has one row. */
        UNIQUE,
        /** Each key has two rows, far apart. */
        EVEN,
        /** The odd rows share the last key, and the others have one each. */
        SKEWED
    }

    record Item(long id, String text) {}

    /** The ids of the rows of one key. */
    record Ids(long first, long step, long count) {
        long sum() {
            return count * first + step * (count * (count - 1) / 2);
        }
    }

    Input {
        if (size < 2 || size % 2 != 0) {
            throw new IllegalArgumentException("Cannot make " + size + " rows: give an even number above 0");
        }
    }

    Dataset<Item> rows() {
        return Dataset.range(size).map(Item.class, row -> item(row.getLong("id")));
    }

    private Item item(long id) {
        return new Item(id, textOf(keyOfRow(id)));
    }

    /** Tells whether a row is one of this input's. */
    boolean has(long id, String text) {
        return id >= 0 && id < size && text.equals(item(id).text);
    }

    int keys() {
        return switch (shape) {
            case UNIQUE -> size;
            case EVEN -> size / 2;
            case SKEWED -> size / 2 + 1;
        };
    }

    Ids idsOf(long key) {
        return switch (shape) {
            case UNIQUE -> new Ids(key, 0, 1);
            case EVEN -> new Ids(key, size / 2, 2);
            case SKEWED -> key == size / 2 ? new Ids(1, 2, size / 2) : new Ids(2 * key, 0, 1);
        };
    }

    private long keyOfRow(long id) {
        return switch (shape) {
            case UNIQUE -> id;
            case EVEN -> id % (size / 2);
            case SKEWED -> id % 2 == 1 ? size / 2 : id / 2;
        };
    }

    /** Starts with scrambled digits, so that the texts are in no order. */
    private static String textOf(long key) {
        return HexFormat.of().toHexDigits(key * 0x9E37_79B9_7F4A_7C15L)
                + HexFormat.of().toHexDigits(key);
    }

    static long keyOf(String text) {
        return HexFormat.fromHexDigitsToLong(text, 16, 32);
    }

    @Override
    public String toString() {
        return shape.name().toLowerCase(Locale.ROOT);
    }
}
