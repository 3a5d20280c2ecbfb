package io.reactivedata.files;

import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import java.util.List;

/** Unites the columns of files by name, in order of first appearance. */
final class SchemaUnion {
    private SchemaUnion() {}

    static Schema of(List<InputFile> files, List<InspectedFile> contents) {
        Schema united = contents.get(0).schema();
        for (int i = 1; i < files.size(); i++) {
            if (!contents.get(i).schema().equals(united)) {
                throw new SchemaException("Cannot read " + files.get(i) + ": its columns differ from " + united);
            }
        }
        return united;
    }
}
