package io.reactivedata.internal.plan;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The Java side of a dataset's rows. A class is bound only when a run needs it, so a bad one fails that run.
 *
 * @param declared the schema of rows that a function or a list supplies as {@link Row}
 * @param claimedAt the {@code as} that said the rows are of this class, if none has been made yet to prove it
 */
public record ElementType<T>(
        Class<T> type, @Nullable Schema declared, @Nullable CallSite claimedAt) implements Serializable {
    public static final ElementType<Row> ROW = new ElementType<>(Row.class, null, null);

    public static <T> ElementType<T> of(Class<T> type) {
        return new ElementType<>(requireNonNull(type, "type"), null, null);
    }

    public static ElementType<Row> of(Schema schema) {
        return new ElementType<>(Row.class, requireNonNull(schema, "schema"), null);
    }

    public ElementType<T> withClaim(@Nullable CallSite site) {
        return new ElementType<>(type, declared, site);
    }

    public RowReader<T> reader(Schema schema) {
        return type == Row.class
                ? block -> row -> type.cast(block.row(row))
                : Binding.of(type).reader(schema);
    }

    /** Returns a reader of elements that do not keep their block in memory. */
    public RowReader<T> detachedReader(Schema schema) {
        return type == Row.class ? block -> row -> type.cast(block.row(row).detach()) : reader(schema);
    }

    /** Returns the binding that stores elements. */
    @SuppressWarnings("unchecked") // Only rows declare a schema.
    public Binding<T> writing() {
        if (type == Row.class && declared == null) {
            throw new SchemaException("Cannot tell the columns of Row: pass a Schema in place of Row.class");
        }
        return declared == null ? Binding.of(type) : (Binding<T>) Binding.rows(declared);
    }

    @Override
    public String toString() {
        return declared == null ? type.getSimpleName() : declared.toString();
    }
}
