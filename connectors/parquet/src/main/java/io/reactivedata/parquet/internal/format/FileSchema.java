package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.Schema;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** The fields of a file, as a dataset sees them and as the file stores them. */
public record FileSchema(Schema schema, List<Node> fields, List<Leaf> leaves) {
    /** Interprets the flattened tree that a footer holds. */
    public static FileSchema of(List<SchemaElement> elements, ReadOptions options) {
        List<Node> fields = new SchemaParser(elements, options).parse();
        return new FileSchema(
                SchemaParser.schemaOf(fields),
                fields,
                fields.stream().flatMap(field -> field.leaves().stream()).toList());
    }

    public Node field(String name) {
        return fields.get(schema.positionOf(name));
    }
}
