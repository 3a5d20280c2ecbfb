package io.reactivedata.parquet.internal.write;

import io.reactivedata.block.Column;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.StructColumn;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.Node;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.Node.Repeated;
import io.reactivedata.parquet.internal.format.Node.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a field's column apart into the levels and values of its leaves, one node of its tree at a time. */
final class Shredder {
    /** Marks an entry whose path has ended above, at a null or an empty list. */
    private static final int ENDED = -1;

    private final List<Piece> pieces = new ArrayList<>();

    /**
     * One block's share of a leaf.
     *
     * @param definitions a level for each entry, or null if every entry is a value
     * @param repetitions a level for each entry, or null if every entry starts a row
     * @param values those of the entries that are values
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Piece(int entries, int @Nullable [] definitions, int @Nullable [] repetitions, Column values) {}

    /** The entries so far: for each its levels, and its row in the column at hand unless it has {@link #ENDED}. */
    private static final class Entries {
        final int[] rows;
        final int[] definitions;
        final int[] repetitions;

        Entries(int[] rows, int[] definitions, int[] repetitions) {
            this.rows = rows;
            this.definitions = definitions;
            this.repetitions = repetitions;
        }
    }

    private Shredder() {}

    /** Returns a piece for each leaf of the field. */
    static List<Piece> shred(Node field, Column column) {
        int size = column.size();
        if (field instanceof Leaf && column.validity().nullCount(size) == 0) {
            return List.of(new Piece(size, null, null, column));
        }
        int[] rows = new int[size];
        Arrays.setAll(rows, row -> row);
        Shredder shredder = new Shredder();
        shredder.descend(field, column, new Entries(rows, new int[size], new int[size]), 0);
        return shredder.pieces;
    }

    private void descend(Node node, Column column, Entries outer, int lists) {
        Entries entries = endAtNulls(node, column, outer);
        if (node instanceof Struct struct) {
            List<Column> fields = ((StructColumn) column.flat()).fields();
            for (int i = 0; i < fields.size(); i++) {
                descend(struct.children().get(i), fields.get(i), entries, lists);
            }
        } else if (node instanceof Repeated repeated) {
            ListColumn list = (ListColumn) column.flat();
            descend(repeated.element(), list.elements(), expand(list, entries, lists + 1), lists + 1);
        } else {
            int[] present = new int[entries.rows.length];
            int count = 0;
            for (int row : entries.rows) {
                present[count] = row;
                count += ~row >>> 31;
            }
            pieces.add(new Piece(
                    present.length,
                    entries.definitions,
                    lists == 0 ? null : entries.repetitions,
                    column.take(present, count)));
        }
    }

    private static Entries endAtNulls(Node node, Column column, Entries outer) {
        int[] rows = outer.rows.clone();
        int[] definitions = outer.definitions.clone();
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] == ENDED) {
                continue;
            }
            if (!column.isNull(rows[i])) {
                definitions[i] = node.definition();
            } else if (node.field().nullable()) {
                rows[i] = ENDED;
            } else {
                throw new FormatException("'" + node.field().name()
                        + "' holds a null, which a map's key or a field that is not nullable cannot");
            }
        }
        return new Entries(rows, definitions, outer.repetitions);
    }

    /** Replaces the entry of each list that has elements with an entry for each of them. */
    private static Entries expand(ListColumn lists, Entries outer, int repetition) {
        int count = 0;
        for (int row : outer.rows) {
            count = Math.addExact(count, row == ENDED ? 1 : Math.max(1, lists.length(row)));
        }
        Entries inner = new Entries(new int[count], new int[count], new int[count]);
        int at = 0;
        for (int i = 0; i < outer.rows.length; i++) {
            int length = outer.rows[i] == ENDED ? 0 : lists.length(outer.rows[i]);
            for (int element = 0; element < Math.max(1, length); element++, at++) {
                inner.rows[at] = length == 0 ? ENDED : lists.start(outer.rows[i]) + element;
                inner.definitions[at] = outer.definitions[i] + Integer.signum(length);
                inner.repetitions[at] = element == 0 ? outer.repetitions[i] : repetition;
            }
        }
        return inner;
    }
}
