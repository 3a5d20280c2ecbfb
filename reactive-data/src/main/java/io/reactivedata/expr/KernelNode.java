package io.reactivedata.expr;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a kernel: once if all arguments are constant, once per entry of a dictionary, and else once per row. */
final class KernelNode extends Node {
    /** The results for a dictionary, or null if an entry fails. It does not keep the dictionary alive. */
    private record Entries(
            WeakReference<Column> dictionary, @Nullable Column results) {}

    private static final int RECENT_SLOTS = 16;

    private final Expr source;
    private final List<Node> arguments;
    private final Kernel kernel;
    /** The one argument that is not a constant, or -1. */
    private final int varying;
    /** A worker's next block most often has the dictionary of its last. Weak, since the results may be large. */
    private final AtomicReferenceArray<WeakReference<Entries>> recent = new AtomicReferenceArray<>(RECENT_SLOTS);

    KernelNode(Expr source, List<Node> arguments, Kernel kernel, DataType type, boolean nullable, boolean canFail) {
        super(type, nullable, canFail || arguments.stream().anyMatch(Node::canFail));
        this.source = source;
        this.arguments = arguments;
        this.kernel = kernel;
        int[] notConstant = IntStream.range(0, arguments.size())
                .filter(i -> !(arguments.get(i) instanceof ConstantNode))
                .toArray();
        varying = notConstant.length == 1 ? notConstant[0] : -1;
    }

    /** Returns the result as a constant, if there is one. An error waits for a row that reaches it. */
    Node folded() {
        if (!arguments.stream().allMatch(ConstantNode.class::isInstance)) {
            return this;
        }
        try {
            return new ConstantNode(type(), evaluate(Rows.all(Block.of(Schema.of(), 1, List.of()))));
        } catch (ValueException e) {
            return this;
        }
    }

    @Override
    Column evaluate(Rows rows) {
        return apply(evaluateArguments(rows));
    }

    @Override
    Rows select(Rows rows) {
        return select(rows, evaluateArguments(rows));
    }

    /** Filters by arguments that are already evaluated. With a dictionary, it goes from ids to row numbers in one pass. */
    Rows select(Rows rows, List<Column> columns) {
        if (varying >= 0
                && columns.get(varying) instanceof DictionaryColumn encoded
                && resultsPerEntry(encoded) instanceof BooleanColumn flags
                && !flags.validity().mayHaveNulls()) {
            return rows.where(flags, encoded.ids());
        }
        Column flags = apply(columns);
        return rows.where(Vectors.booleans(flags), flags.validity());
    }

    private List<Column> evaluateArguments(Rows rows) {
        List<Column> columns = new ArrayList<>(arguments.size());
        for (Node argument : arguments) {
            columns.add(argument.evaluate(rows));
        }
        return columns;
    }

    private Column apply(List<Column> columns) {
        int size = columns.get(0).size();
        if (size > 1 && columns.stream().allMatch(ConstantColumn.class::isInstance)) {
            return new ConstantColumn(
                    run(columns.stream().map(column -> column.slice(0, 1)).toList()), size);
        }
        if (varying >= 0 && columns.get(varying) instanceof DictionaryColumn encoded) {
            Column results = resultsPerEntry(encoded);
            if (results != null) {
                return Vectors.lookUp(results, encoded.ids());
            }
        }
        return run(columns);
    }

    private @Nullable Column resultsPerEntry(DictionaryColumn encoded) {
        Column dictionary = encoded.dictionary();
        int slot = Math.floorMod(System.identityHashCode(dictionary), RECENT_SLOTS);
        WeakReference<Entries> remembered = recent.get(slot);
        Entries entries = remembered == null ? null : remembered.get();
        if (entries == null || !entries.dictionary.refersTo(dictionary)) {
            if (dictionary.size() > encoded.size()) {
                return null;
            }
            entries = new Entries(new WeakReference<>(dictionary), tryOnEntries(dictionary));
            recent.set(slot, new WeakReference<>(entries));
        }
        return entries.results;
    }

    private @Nullable Column tryOnEntries(Column dictionary) {
        List<Column> columns = arguments.stream()
                .map(argument -> argument instanceof ConstantNode constant
                        ? new ConstantColumn(constant.single(), dictionary.size())
                        : dictionary)
                .toList();
        try {
            return kernel.apply(new Batch(columns));
        } catch (ValueException e) {
            // Perhaps no row uses that entry, so the rows themselves must decide.
            return null;
        }
    }

    private Column run(List<Column> columns) {
        try {
            return kernel.apply(new Batch(columns));
        } catch (ValueException e) {
            throw new ValueException("Cannot compute " + Operands.brief(source) + ": " + e.getMessage(), e);
        }
    }
}
