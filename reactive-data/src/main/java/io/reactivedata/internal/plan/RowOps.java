package io.reactivedata.internal.plan;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.Storage;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations that decide which rows go on, and where else they go. */
public final class RowOps {
    private RowOps() {}

    /** Keeps the rows that meet a condition. It copies only the columns in {@code kept}, unless that is null. */
    public record Filter(Expr condition, @Nullable Set<String> kept) implements Op {
        public Filter(Expr condition) {
            this(condition, null);
        }

        @Override
        public Schema schema(Schema input) {
            condition.bindCondition(input);
            return kept == null
                    ? input
                    : input.select(input.names().stream().filter(kept::contains).toList());
        }

        @Override
        public Op keeping(Set<String> columns) {
            return new Filter(condition, Set.copyOf(columns));
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return plus(wanted, condition.columns());
        }

        @Override
        public String toString() {
            return "filter(" + condition + ")";
        }
    }

    /** Makes a bad row of each row for which the condition is not true. */
    public record Require(Expr condition) implements Op {
        @Override
        public Schema schema(Schema input) {
            condition.bindCondition(input);
            return input;
        }

        @Override
        public String toString() {
            return "require(" + condition + ")";
        }
    }

    public record Explode(String column) implements Op {
        @Override
        public Schema schema(Schema input) {
            DataType type = input.field(column).type();
            if (type.storage() != Storage.LIST) {
                throw new SchemaException(
                        "Cannot explode column '" + column + "': it is " + type + ", not a list or map");
            }
            List<SchemaField> fields = new ArrayList<>(input.fields());
            fields.set(input.positionOf(column), SchemaField.of(column, type.elementType()));
            return Schema.of(fields);
        }

        @Override
        public Optional<String> sourceOf(String name, Schema input) {
            return name.equals(column) ? Optional.empty() : Optional.of(name);
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return plus(wanted, Set.of(column));
        }

        @Override
        public String toString() {
            return "explode(" + column + ")";
        }
    }

    public record Limit(long rows) implements Op {
        @Override
        public boolean isNarrow() {
            return false;
        }

        @Override
        public Set<String> needs(Set<String> wanted, Schema input) {
            return wanted;
        }

        @Override
        public String toString() {
            return "limit(" + rows + ")";
        }
    }

    /** Marks the end of the steps whose bad rows go to the rejects. No rule crosses it, so all results agree on them. */
    public record OnBadRows(Rejects rejects) implements Op {
        @Override
        public String toString() {
            return "onBadRows(" + rejects + ")";
        }
    }

    /** Stands where a snapshot was. It keeps nothing, but no rule, hint or {@code onBadRows} crosses it. */
    public record Boundary() implements Op {
        @Override
        public String toString() {
            return "boundary";
        }
    }

    /** A write, which no rule crosses. Two writes are never the same, even to one sink. */
    public static final class WriteTo implements Op {
        private static final long serialVersionUID = 1;

        private final Sink sink;

        public WriteTo(Sink sink) {
            this.sink = requireNonNull(sink, "sink");
        }

        public Sink sink() {
            return sink;
        }

        @Override
        public boolean isNarrow() {
            return false;
        }

        @Override
        public boolean worksInSlices() {
            return true;
        }

        @Override
        public String toString() {
            return "write(" + sink + ")";
        }
    }

    static Set<String> plus(Set<String> some, Collection<String> more) {
        Set<String> all = new HashSet<>(some);
        all.addAll(more);
        return all;
    }
}
