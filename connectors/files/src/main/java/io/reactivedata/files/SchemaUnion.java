package io.reactivedata.files;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Widening;
import java.util.List;

/** Unites the columns of files by name, in order of first appearance. */
final class SchemaUnion {
    private SchemaUnion() {}

    static Schema of(List<InputFile> files, List<InspectedFile> contents) {
        Schema united = contents.get(0).schema();
        for (int i = 1; i < files.size(); i++) {
            Schema schema = contents.get(i).schema();
            if (!schema.equals(contents.get(i - 1).schema())) {
                try {
                    united = Widening.unite(united, schema);
                } catch (SchemaException e) {
                    throw conflict(files, contents, i, e);
                }
            }
        }
        return united;
    }

    /** Finds an earlier file that the given one disagrees with, so that the message can name both. */
    private static SchemaException conflict(
            List<InputFile> files, List<InspectedFile> contents, int file, SchemaException cause) {
        for (SchemaField field : contents.get(file).schema().fields()) {
            for (int earlier = 0; earlier < file; earlier++) {
                Schema other = contents.get(earlier).schema();
                DataType type =
                        other.contains(field.name()) ? other.field(field.name()).type() : DataType.NULL;
                if (Widening.common(type, field.type()).isEmpty()) {
                    return new SchemaException("Cannot read the files as one table: the column '" + field.name()
                            + "' is "
                            + type + " in " + files.get(earlier) + " and " + field.type() + " in " + files.get(file)
                            + ". Read them apart, cast the column and take their union");
                }
            }
        }
        return new SchemaException(
                "Cannot read " + files.get(file) + " with the files before it. " + cause.getMessage(), cause);
    }
}
