package io.reactivedata.internal.lineage;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.LineageException;
import io.reactivedata.error.internal.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Types and schemas in JSON. A type without parts is text, and any other an object of its fields. */
final class TypeForms {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,4}),(\\d{1,4})\\)");
    private static final Map<String, DataType> PLAIN = Stream.concat(
                    Stream.of(
                            DataType.NULL,
                            DataType.BOOLEAN,
                            DataType.INT,
                            DataType.LONG,
                            DataType.FLOAT,
                            DataType.DOUBLE,
                            DataType.STRING,
                            DataType.BINARY,
                            DataType.UUID,
                            DataType.DATE),
                    Stream.of(TickUnit.values())
                            .flatMap(unit ->
                                    Stream.of(DataType.time(unit), DataType.timestamp(unit), DataType.instant(unit))))
            .collect(Collectors.toUnmodifiableMap(DataType::toString, type -> type));

    private TypeForms() {}

    static Object write(DataType type) {
        return type.isNested()
                ? Map.of(type.kind().name().toLowerCase(Locale.ROOT), write(type.fields()))
                : type.toString();
    }

    static List<Object> write(Schema schema) {
        List<Object> fields = new ArrayList<>();
        for (SchemaField field : schema.fields()) {
            fields.add(JsonText.object(
                    "name",
                    field.name(),
                    "type",
                    write(field.type()),
                    "nullable",
                    field.nullable() ? null : false,
                    "hints",
                    field.hints().isEmpty() ? null : new TreeMap<>(field.hints())));
        }
        return fields;
    }

    static DataType readPlain(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        DataType type = PLAIN.get(name);
        if (type == null) {
            throw new LineageException(
                    "Cannot find the type '" + name + "'. There are decimal(p,s) and " + new TreeSet<>(PLAIN.keySet()));
        }
        return type;
    }

    static DataType readNested(Fields json) {
        if (json.has("list")) {
            return DataType.list(parts(json, "list", 1).field(0));
        } else if (json.has("map")) {
            Schema entry = parts(json, "map", 2);
            return DataType.map(entry.field(0), entry.field(1));
        }
        return DataType.struct(json.get("struct", Schema.class));
    }

    private static Schema parts(Fields json, String kind, int count) {
        Schema parts = json.get(kind, Schema.class);
        if (parts.size() != count) {
            throw new LineageException(
                    "Cannot make a " + kind + " of " + Plural.of(parts.size(), "field") + ": it has " + count);
        }
        return parts;
    }

    static Schema readSchema(List<Fields> json) {
        List<SchemaField> fields = new ArrayList<>();
        for (Fields field : json) {
            fields.add(new SchemaField(
                    field.get("name", String.class),
                    field.get("type", DataType.class),
                    field.get("nullable", Boolean.class, true),
                    field.map("hints", String.class)));
        }
        return Schema.of(fields);
    }
}
