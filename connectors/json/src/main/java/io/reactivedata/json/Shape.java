package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.internal.LooseNames;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.value.TypeEvidence;
import io.reactivedata.text.internal.value.ValueFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * What the values at one place in the rows have looked like. Where scalars, objects and arrays meet, the place holds
 * text. An object with very many different keys is a map, and all its values are one place.
 */
final class Shape {
    /** What the shapes of one tree share. */
    private static final class Rules {
        final ValueFormat format;
        final int maxStructFields;
        final int maxKeys;
        int keys;

        Rules(TextOptions text, ReadOptions options) {
            format = text.format();
            maxStructFields = options.maxStructFields();
            maxKeys = text.maxColumns();
        }
    }

    private static final Set<String> NON_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final Rules rules;
    private final int maxFields;
    private @Nullable TypeEvidence scalars;
    private @Nullable Shape elements;
    private @Nullable Map<String, Shape> fields;
    private @Nullable Shape mapValues;

    private Shape(Rules rules, int maxFields) {
        this.rules = rules;
        this.maxFields = maxFields;
    }

    /** Returns the shape of no rows. Rows are never maps. */
    static Shape ofRows(TextOptions text, ReadOptions options) {
        return new Shape(new Rules(text, options), Integer.MAX_VALUE);
    }

    /** Tells whether the whole tree has more keys than a table may have columns. */
    boolean isTooWide() {
        return rules.keys > rules.maxKeys;
    }

    String tooWideReason() {
        return "the rows have more than " + rules.maxKeys + " different keys. Raise maxColumns, or give a schema";
    }

    /** Adds the value that starts with a token. */
    void add(JsonToken token, Tokens tokens) throws BadJson {
        switch (token) {
            case START_OBJECT -> addObject(tokens);
            case START_ARRAY -> {
                Shape items = elements();
                for (JsonToken item = tokens.next(); item != JsonToken.END_ARRAY; item = tokens.next()) {
                    items.add(item, tokens);
                }
            }
            case VALUE_NULL -> {}
            case VALUE_TRUE, VALUE_FALSE -> scalars().addBoolean();
            default -> addSpelt(token, tokens);
        }
    }

    private void addObject(Tokens tokens) throws BadJson {
        fields();
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            Shape known = fields().get(key);
            (known != null ? known : field(Tokens.requireWhole(key))).add(tokens.next(), tokens);
            if (isTooWide()) {
                throw new BadJson(tooWideReason());
            }
        }
    }

    private void addSpelt(JsonToken token, Tokens tokens) throws BadJson {
        TypeEvidence evidence = scalars();
        if (evidence.isText()) {
            return;
        }
        int length = tokens.loadText();
        if (token != JsonToken.VALUE_STRING) {
            evidence.addNumber(tokens.text(), 0, length);
        } else if (isNonFinite(tokens.text(), 0, length)) {
            evidence.add(tokens.text(), 0, length);
        } else {
            evidence.addString(tokens.text(), 0, length);
        }
    }

    /** Tells whether a string is one of those that writers put among numbers, for want of a JSON spelling. */
    static boolean isNonFinite(byte[] data, int from, int to) {
        return to - from <= "-Infinity".length() && NON_FINITE.contains(new String(data, from, to - from, UTF_8));
    }

    /** Adds all that another shape has seen. */
    void addAll(Shape other) {
        if (other.scalars != null) {
            scalars().addAll(other.scalars);
        }
        if (other.elements != null) {
            elements().addAll(other.elements);
        }
        if (other.mapValues != null) {
            mapValues().addAll(other.mapValues);
        } else if (other.fields != null) {
            fields();
            other.fields.forEach((key, value) -> field(key).addAll(value));
        }
    }

    /** Adds only the keys of a type, which fixes their order. */
    void addKeys(DataType type) {
        switch (type.kind()) {
            case STRUCT ->
                type.fields().fields().forEach(field -> field(field.name()).addKeys(field.type()));
            case LIST -> elements().addKeys(type.elementType());
            case MAP -> mapValues().addKeys(type.fields().type(1));
            default -> {}
        }
    }

    private TypeEvidence scalars() {
        if (scalars == null) {
            scalars = new TypeEvidence(rules.format);
        }
        return scalars;
    }

    private Shape elements() {
        if (elements == null) {
            elements = new Shape(rules, rules.maxStructFields);
        }
        return elements;
    }

    Map<String, Shape> fields() {
        if (fields == null) {
            fields = new LinkedHashMap<>();
        }
        return fields;
    }

    private Shape field(String key) {
        Shape field = fields().get(key);
        if (field != null) {
            return field;
        }
        if (mapValues != null || fields().size() >= maxFields) {
            return mapValues();
        }
        field = new Shape(rules, rules.maxStructFields);
        fields().put(key, field);
        rules.keys++;
        return field;
    }

    /** Makes this a map, if it is not one yet, and returns the shape of its values. */
    private Shape mapValues() {
        if (mapValues == null) {
            rules.keys -= keysBelow();
            mapValues = new Shape(rules, rules.maxStructFields);
            fields().values().forEach(mapValues::addAll);
            fields().clear();
        }
        return mapValues;
    }

    private int keysBelow() {
        return fields == null
                ? 0
                : fields.values().stream().mapToInt(field -> 1 + field.keys()).sum();
    }

    private int keys() {
        return keysBelow() + (elements == null ? 0 : elements.keys()) + (mapValues == null ? 0 : mapValues.keys());
    }

    private long forms() {
        return Stream.of(scalars, elements, fields).filter(Objects::nonNull).count();
    }

    DataType type() {
        return type(null);
    }

    /**
     * Returns the type that holds all the values, or else the one that a record expects. Structs keep the keys of the
     * text even then, because a record's names match them only loosely.
     */
    DataType type(@Nullable DataType expected) {
        if (forms() != 1) {
            return expected == null ? DataType.STRING : expected;
        } else if (elements != null && (expected == null || expected.kind() == DataKind.LIST)) {
            return DataType.list(elements.type(expected == null ? null : expected.elementType()));
        } else if (fields != null && expected != null && expected.kind() == DataKind.MAP) {
            return DataType.map(
                    expected.fields().type(0),
                    mapValues().type(expected.fields().type(1)));
        } else if (mapValues != null) {
            return expected == null ? DataType.map(DataType.STRING, mapValues.type()) : expected;
        } else if (fields != null && (expected == null || expected.kind() == DataKind.STRUCT)) {
            return structType(expected == null ? Schema.of() : expected.fields());
        }
        return expected == null ? scalars().type() : expected;
    }

    private DataType structType(Schema expected) {
        List<SchemaField> typed = new ArrayList<>();
        fields().forEach((key, shape) -> typed.add(SchemaField.of(key, shape.type(typeFor(key, expected)))));
        return DataType.struct(Schema.of(typed));
    }

    private static @Nullable DataType typeFor(String key, Schema expected) {
        List<String> names = LooseNames.matching(key, expected);
        return names.isEmpty() ? null : expected.field(names.get(0)).type();
    }
}
