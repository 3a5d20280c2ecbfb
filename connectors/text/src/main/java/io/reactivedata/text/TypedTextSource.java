package io.reactivedata.text;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.value.ValueFormat;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A source of text whose columns have types, which are inferred unless they are given. A value that does not fit its
 * type is a bad row, and is never rounded or made null.
 *
 * <p>It gives the built-in formats their shared options. Its constructor and protected methods take internal types, and
 * are no part of the API: a format of your own extends {@link io.reactivedata.files.FileSource}.
 *
 * @param <S> the format's own source class, which every option returns
 */
public abstract class TypedTextSource<S extends TypedTextSource<S>> extends TextSource<S> {
    private static final long serialVersionUID = 1;

    protected TypedTextSource(FileSourceOptions files, TextOptions options) {
        super(files, options);
    }

    /** Reads just these columns, as these types. Nothing is inferred. */
    public final S schema(Schema schema) {
        return withOptions(fileOptions(), textOptions().withSchema(requireNonNull(schema, "schema")));
    }

    /** Sets the type of one column, instead of inferring it. */
    public final S columnType(String column, DataType type) {
        return withOptions(fileOptions(), textOptions().withColumnType(column, type));
    }

    /** Infers types from all of the input, however large, at the cost of reading it twice. */
    public final S inferFromAllRows() {
        return withOptions(fileOptions(), textOptions().withInferenceFromAllRows());
    }

    /** Also reads dates in a {@link java.time.format.DateTimeFormatter} pattern, such as {@code dd/MM/yyyy}. */
    public final S datePattern(String pattern) {
        return with(textOptions().format().withDatePattern(pattern));
    }

    /** Also reads timestamps in a {@link java.time.format.DateTimeFormatter} pattern, such as {@code dd/MM/yyyy HH:mm}. */
    public final S timestampPattern(String pattern) {
        return with(textOptions().format().withTimestampPattern(pattern));
    }

    /** Reads timestamps without an offset as instants in this zone. */
    public final S timeZone(ZoneId zone) {
        return with(textOptions().format().withZone(requireNonNull(zone, "zone")));
    }

    /** Sets the most columns that a file may have. The default is 100,000. */
    public final S maxColumns(int columns) {
        return withOptions(fileOptions(), textOptions().withMaxColumns(columns));
    }

    @Override
    protected final Map<String, DataType> statedTypes() {
        Map<String, DataType> types = new LinkedHashMap<>();
        Schema given = textOptions().schema();
        if (given != null) {
            given.fields().forEach(field -> types.put(field.name(), field.type()));
        }
        types.putAll(textOptions().columnTypes());
        return types;
    }

    private S with(ValueFormat format) {
        return withOptions(fileOptions(), textOptions().withFormat(format));
    }
}
