package io.reactivedata.internal.bind;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.internal.LooseNames;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** How the elements of a dataset, of class {@code T}, correspond to the rows of its blocks. */
public interface Binding<T> extends Serializable {
    /**
     * Binds a record, or a single value such as a {@code Long} as the one column {@code value}.
     *
     * @throws io.reactivedata.error.SchemaException if the class or one of its components has no column type
     */
    static <T> Binding<T> of(Class<T> type) {
        return ClassBinding.of(type);
    }

    /** Binds rows, which are read as views of their block and written by column name. */
    static Binding<Row> rows(Schema schema) {
        return new RowBinding(schema);
    }

    /** Returns the schema of the blocks that {@link #writer} builds. */
    Schema schema();

    /**
     * Finds each component's column in the input.
     *
     * @throws io.reactivedata.error.SchemaException if a column is absent, ambiguous, or of a type that the component cannot take
     */
    List<Match> match(Schema input);

    /** Returns the type that a text source should give a column, or nothing where it should infer one. */
    default Optional<DataType> typeFor(String column) {
        List<String> names = LooseNames.matching(column, schema());
        return names.size() == 1 ? Optional.of(schema().field(names.get(0)).type()) : Optional.empty();
    }

    /** Returns a reader of blocks that have {@link #schema()}, or the fields that {@link #match} gave. */
    RowReader<T> reader(Schema schema);

    RowWriter<T> writer(int expectedRows);

    /**
     * A column of the input, and the field that it must become before it is read.
     *
     * @param conversion the type to convert the column to. It is the field's, except that the fields of its structs are
     *     spelt as in the input, so that a conversion finds them by their exact names.
     */
    record Match(String column, SchemaField field, DataType conversion) implements Serializable {
        public Match(String column, SchemaField field) {
            this(column, field, field.type());
        }
    }
}
