package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.SchemaField;
import java.io.Serializable;
import java.util.List;

/**
 * A field of a file's schema, with the levels that Parquet nests by. A value's definition level counts the optional and
 * repeated fields that are present on its path; its repetition level says which list on that path it continues.
 */
public sealed interface Node extends Serializable {
    SchemaField field();

    /** Returns the definition level from which the field is not null. */
    int definition();

    /** Returns the columns that the field is stored in, at least one. */
    List<Leaf> leaves();

    /**
     * A field of single values, stored as one column.
     *
     * @param index the column's place in a row group
     * @param repetition the number of lists around the values
     */
    record Leaf(SchemaField field, int definition, int repetition, int index, List<String> path, LeafType type)
            implements Node {
        @Override
        public List<Leaf> leaves() {
            return List.of(this);
        }

        public String name() {
            return String.join(".", path);
        }
    }

    record Struct(SchemaField field, int definition, List<Node> children) implements Node {
        @Override
        public List<Leaf> leaves() {
            return children.stream().flatMap(child -> child.leaves().stream()).toList();
        }
    }

    /** A list or map. It has elements from one level above {@code definition}. */
    record Repeated(SchemaField field, int definition, Node element) implements Node {
        @Override
        public List<Leaf> leaves() {
            return element.leaves();
        }
    }
}
