package io.reactivedata.parquet.internal.read;

import io.reactivedata.error.ReadException;
import io.reactivedata.files.InputFile;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.files.RangeReader;
import io.reactivedata.parquet.internal.format.FileSchema;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.SchemaElement;

/** Reads the footers of one run's files. Files of the same schema share its interpretation. */
public final class Inspector {
    private final ReadOptions options;
    private final Map<List<SchemaElement>, FileSchema> schemas = new ConcurrentHashMap<>();

    public Inspector(ReadOptions options) {
        this.options = options;
    }

    public InspectedFile inspect(InputFile file) throws IOException {
        try (RangeReader reader = file.open()) {
            return new ParquetFile(file, options, Footer.read(reader, options, this::interpret));
        } catch (FormatException e) {
            throw new ReadException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private FileSchema interpret(List<SchemaElement> elements) {
        return schemas.computeIfAbsent(elements, first -> FileSchema.of(first, options));
    }
}
