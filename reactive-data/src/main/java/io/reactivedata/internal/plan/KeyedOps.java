package io.reactivedata.internal.plan;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.SortKey;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.function.RowFunction;
import io.reactivedata.function.RowMerger;
import io.reactivedata.internal.bind.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The operations that bring rows together by the values of some columns, across an exchange. */
public final class KeyedOps {
    private KeyedOps() {}

    public sealed interface Keyed extends Exchanging {
        @Override
        default boolean isNarrow() {
            return false;
        }
    }

    /** Aggregates the rows of each key. Without keys, all rows are one group, even if there are none. */
    public record Group(List<String> keys, List<Expr> aggregates) implements Keyed {
        @Override
        public Schema schema(Schema input) {
            List<SchemaField> fields = new ArrayList<>(input.select(keys).fields());
            fields.addAll(BoundAggregates.bind(aggregates, input).schema().fields());
            return Schema.of(fields);
        }

        @Override
        public boolean reduces() {
            return true;
        }

        @Override
        public Optional<String> sourceOf(String column, Schema input) {
            return asKey(column, keys, input);
        }

        @Override
        public Op keeping(Set<String> columns) {
            return new Group(
                    keys,
                    aggregates.stream()
                            .filter(expr -> columns.contains(expr.name()))
                            .toList());
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return RowOps.plus(ColumnOps.columnsOf(aggregates), keys);
        }

        @Override
        public String exchange() {
            return keys.isEmpty() ? "gather" : ColumnOps.call("hash", keys);
        }

        @Override
        public String toString() {
            return (keys.isEmpty() ? "" : ColumnOps.call("groupBy", keys) + ".")
                    + ColumnOps.call("aggregate", aggregates);
        }
    }

    public record Reduce<T>(List<String> keys, ElementType<T> type, RowMerger<T> merger) implements Keyed {
        /** Returns how merged elements are stored. */
        @SuppressWarnings("unchecked") // T is Row there.
        public Binding<T> binding(Schema input) {
            return type.type() == Row.class ? (Binding<T>) Binding.rows(input) : type.writing();
        }

        @Override
        public Schema schema(Schema input) {
            keys.forEach(input::positionOf);
            return binding(input).schema();
        }

        @Override
        public boolean reduces() {
            return true;
        }

        @Override
        public String exchange() {
            return ColumnOps.call("hash", keys);
        }

        @Override
        public String toString() {
            return ColumnOps.call("groupBy", keys) + ".reduce(function)";
        }
    }

    public record MapGroups<T, R>(
            List<String> keys,
            ElementType<T> in,
            ElementType<R> out,
            RowFunction<? super List<T>, ? extends Iterable<? extends R>> function)
            implements Keyed {
        @Override
        public Schema schema(Schema input) {
            keys.forEach(input::positionOf);
            return out.writing().schema();
        }

        @Override
        public String exchange() {
            return ColumnOps.call("hash", keys);
        }

        @Override
        public String toString() {
            return ColumnOps.call("groupBy", keys) + ".mapGroups(" + out + ")";
        }
    }

    /** Keeps the first row of each key. Without keys, all columns are the key. */
    public record Distinct(List<String> keys) implements Keyed {
        public List<String> keysIn(Schema input) {
            return keys.isEmpty() ? input.names() : keys;
        }

        @Override
        public Op resolve(Schema input) {
            return new Distinct(input.select(keysIn(input)).names());
        }

        @Override
        public boolean reduces() {
            return true;
        }

        @Override
        public Optional<String> sourceOf(String column, Schema input) {
            return asKey(column, keys, input);
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return RowOps.plus(wanted, keys);
        }

        @Override
        public String exchange() {
            return ColumnOps.call("hash", keys);
        }

        @Override
        public String toString() {
            return ColumnOps.call("distinct", keys);
        }
    }

    /**
     * A stable sort.
     *
     * @param limit how many of the first rows are wanted; more may be emitted
     */
    public record Sort(List<SortKey> keys, long limit) implements Keyed {
        public Sort(List<SortKey> keys) {
            this(keys, Long.MAX_VALUE);
        }

        /** Returns the sort whose order depends on the values of the rows alone. */
        public static Sort byAllOf(Schema rows) {
            return new Sort(rows.names().stream().map(SortKey::asc).toList());
        }

        @Override
        public Schema schema(Schema input) {
            keys.forEach(key -> input.positionOf(key.column()));
            return input;
        }

        @Override
        public Optional<String> sourceOf(String column, Schema input) {
            return Optional.of(column).filter(name -> limit == Long.MAX_VALUE);
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return RowOps.plus(wanted, keys.stream().map(SortKey::column).toList());
        }

        @Override
        public String exchange() {
            return ColumnOps.call("range", keys);
        }

        @Override
        public String toString() {
            return ColumnOps.call("sort", keys) + (limit == Long.MAX_VALUE ? "" : ", top " + limit);
        }
    }

    /** A filter on a key keeps or drops whole groups, unless it can tell equal keys apart, such as 0.0 and -0.0. */
    private static Optional<String> asKey(String column, List<String> keys, Schema input) {
        return Optional.of(column)
                .filter(name -> keys.contains(name)
                        && hasOneFormPerValue(input.field(name).type()));
    }

    static boolean hasOneFormPerValue(DataType type) {
        return !type.isNested() && type.kind() != DataKind.FLOAT && type.kind() != DataKind.DOUBLE;
    }
}
