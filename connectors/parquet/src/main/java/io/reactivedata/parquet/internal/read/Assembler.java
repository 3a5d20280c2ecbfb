package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.Node;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.Node.Repeated;
import io.reactivedata.parquet.internal.format.Node.Struct;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a field's column from the levels and values of its leaves, one node of its tree at a time.
 *
 * <p>Each node has a <em>slot</em>, null or not, for every element of the innermost list around it, or else for every
 * row. Any leaf below a node tells its slots, so the first one is asked.
 */
final class Assembler {
    private final List<LeafBatch> batches;
    private int nextLeaf;

    /** An entry starts a slot if it is defined at least this far, and continues no list deeper than this. */
    private record Slots(int definition, int repetition, int count) {}

    private Assembler(List<LeafBatch> batches) {
        this.batches = batches;
    }

    /** Takes a batch of the same rows for each leaf of the field. */
    static Column assemble(Node field, List<LeafBatch> batches, int rows) {
        return new Assembler(batches).column(field, new Slots(0, 0, rows));
    }

    private Column column(Node node, Slots slots) {
        LeafBatch batch = batches.get(nextLeaf);
        Validity validity = validity(batch, slots, node.definition());
        if (node instanceof Struct struct) {
            List<Column> fields = new ArrayList<>();
            for (Node child : struct.children()) {
                fields.add(column(child, slots));
            }
            return new StructColumn(fields, slots.count, validity);
        }
        if (node instanceof Repeated list) {
            int[] offsets = offsets(batch, slots, list.definition());
            Slots elements = new Slots(list.definition() + 1, slots.repetition + 1, offsets[slots.count]);
            return new ListColumn(column(list.element(), elements), offsets, slots.count, validity);
        }
        nextLeaf++;
        return spread(batch.values(), (Leaf) node, validity, slots.count);
    }

    /** Also makes sure that the leaf agrees with its siblings on the number of slots. */
    private static Validity validity(LeafBatch batch, Slots slots, int present) {
        byte[] definitions = batch.definitions();
        byte[] repetitions = batch.repetitions();
        if (definitions == null && repetitions == null) {
            requireCount(batch.entries(), slots.count);
            return Validity.ALL;
        }
        long[] words = new long[Validity.wordsFor(batch.entries())];
        int slot = 0;
        for (int i = 0; i < batch.entries(); i++) {
            int definition = definitions == null ? Byte.MAX_VALUE : definitions[i];
            if (definition >= slots.definition && (repetitions == null || repetitions[i] <= slots.repetition)) {
                words[slot >>> 6] |= (long) ((present - 1 - definition) >>> 31) << slot;
                slot++;
            }
        }
        requireCount(slot, slots.count);
        Validity validity = Validity.of(words);
        return validity.nullCount(slot) == 0 ? Validity.ALL : validity;
    }

    private static int[] offsets(LeafBatch batch, Slots slots, int present) {
        byte[] definitions = batch.definitions();
        byte[] repetitions = batch.repetitions();
        int[] offsets = new int[slots.count + 1];
        int slot = 0;
        int elements = 0;
        for (int i = 0; i < batch.entries(); i++) {
            int definition = definitions == null ? Byte.MAX_VALUE : definitions[i];
            int repetition = repetitions == null ? 0 : repetitions[i];
            if (repetition <= slots.repetition && definition >= slots.definition) {
                offsets[slot++] = elements;
            }
            if (repetition <= slots.repetition + 1 && definition > present) {
                elements++;
            }
        }
        offsets[slot] = elements;
        return offsets;
    }

    /** Moves values apart to make room for the nulls between them. */
    private static Column spread(@Nullable Column values, Leaf leaf, Validity validity, int size) {
        if (values == null) {
            return Column.constant(leaf.field().type(), null, size);
        }
        if (values.size() == size) {
            return values;
        }
        int[] before = new int[size + 1];
        for (int slot = 0; slot < size; slot++) {
            before[slot + 1] = before[slot] + (int) ((validity.word(slot >>> 6) >>> slot) & 1);
        }
        if (values instanceof BytesColumn bytes) {
            for (int slot = 0; slot <= size; slot++) {
                before[slot] = bytes.start(before[slot]);
            }
            return new BytesColumn(bytes.data(), before, size, validity);
        }
        // A null takes the value that follows it, and the last ones have none.
        for (int slot = size; before[slot] == values.size(); slot--) {
            before[slot] = 0;
        }
        return values.take(before, size).masked(validity);
    }

    private static void requireCount(int actual, int expected) {
        if (actual != expected) {
            throw FormatException.damaged("the columns of a nested field disagree on its shape");
        }
    }
}
