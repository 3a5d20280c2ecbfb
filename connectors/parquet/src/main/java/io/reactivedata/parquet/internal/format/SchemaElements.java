package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.VariantType;

/** Spells a schema as a footer holds it. A hint that does not suit its field's type is ignored. */
public final class SchemaElements {
    private final List<SchemaElement> elements = new ArrayList<>();

    private SchemaElements() {}

    public static List<SchemaElement> of(Schema schema) {
        SchemaElements tree = new SchemaElements();
        tree.addGroup(new SchemaElement("schema"), schema.fields());
        return List.copyOf(tree.elements);
    }

    private void addGroup(SchemaElement group, List<SchemaField> fields) {
        if (fields.isEmpty()) {
            throw new FormatException((elements.isEmpty()
                            ? "the dataset has no columns"
                            : "struct '" + group.getName() + "' has no fields")
                    + ", and Parquet needs at least one");
        }
        elements.add(group.setNum_children(fields.size()));
        fields.forEach(this::add);
    }

    private void add(SchemaField field) {
        DataType type = field.type();
        boolean optional = field.nullable() || type.kind() == DataKind.NULL;
        SchemaElement element = new SchemaElement(field.name())
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        String hint = field.hints().getOrDefault(Hints.TYPE, "");
        switch (type.kind()) {
            case STRUCT ->
                addGroup(
                        hint.equals(Hints.VARIANT)
                                ? element.setLogicalType(LogicalType.VARIANT(new VariantType()))
                                : element,
                        type.fields().fields());
            case LIST ->
                addRepeated(
                        element,
                        LogicalType.LIST(new ListType()),
                        "list",
                        type.fields().fields());
            case MAP ->
                addRepeated(
                        element,
                        LogicalType.MAP(new MapType()),
                        "key_value",
                        List.of(
                                type.fields().field(0).withNullable(false),
                                type.fields().field(1)));
            default -> elements.add(primitive(element, field, hint));
        }
    }

    private void addRepeated(SchemaElement outer, LogicalType logical, String name, List<SchemaField> fields) {
        elements.add(Annotations.annotate(outer, logical).setNum_children(1));
        addGroup(new SchemaElement(name).setRepetition_type(FieldRepetitionType.REPEATED), fields);
    }

    private static SchemaElement primitive(SchemaElement element, SchemaField field, String hint) {
        DataType type = field.type();
        return switch (type.kind()) {
            case NULL -> typed(element, Type.INT32, LogicalType.UNKNOWN(new NullType()));
            case BOOLEAN -> element.setType(Type.BOOLEAN);
            case INT ->
                switch (hint) {
                    case "int8" -> typed(element, Type.INT32, Annotations.integer(8, true));
                    case "int16" -> typed(element, Type.INT32, Annotations.integer(16, true));
                    case "uint8" -> typed(element, Type.INT32, Annotations.integer(8, false));
                    case "uint16" -> typed(element, Type.INT32, Annotations.integer(16, false));
                    default -> element.setType(Type.INT32);
                };
            case LONG ->
                hint.equals("uint32")
                        ? typed(element, Type.INT32, Annotations.integer(32, false))
                        : element.setType(Type.INT64);
            case FLOAT ->
                hint.equals(Hints.FLOAT_16)
                        ? fixed(element, 2).setLogicalType(LogicalType.FLOAT16(new Float16Type()))
                        : element.setType(Type.FLOAT);
            case DOUBLE -> element.setType(Type.DOUBLE);
            case DECIMAL ->
                hint.equals("uint64") && type.equals(LeafMapping.UNSIGNED_64)
                        ? typed(element, Type.INT64, Annotations.integer(64, false))
                        : decimal(element, type);
            case STRING ->
                typed(
                        element,
                        Type.BYTE_ARRAY,
                        switch (hint) {
                            case Hints.JSON -> LogicalType.JSON(new JsonType());
                            case Hints.ENUM -> LogicalType.ENUM(new EnumType());
                            default -> LogicalType.STRING(new StringType());
                        });
            case BINARY -> binary(element, field.hints(), hint);
            case UUID -> fixed(element, 16).setLogicalType(LogicalType.UUID(new UUIDType()));
            case DATE -> typed(element, Type.INT32, LogicalType.DATE(new DateType()));
            case TIME ->
                typed(
                        element,
                        type.unit() == TickUnit.MILLIS ? Type.INT32 : Type.INT64,
                        Annotations.time(hint.equals(Hints.UTC_TIME), type.unit()));
            case TIMESTAMP, INSTANT ->
                typed(element, Type.INT64, Annotations.timestamp(type.kind() == DataKind.INSTANT, type.unit()));
            case LIST, MAP, STRUCT -> throw new IllegalArgumentException(type + " is not primitive");
        };
    }

    private static SchemaElement decimal(SchemaElement element, DataType type) {
        if (type.precision() <= DataType.MAX_LONG_DIGITS) {
            element.setType(type.precision() <= 9 ? Type.INT32 : Type.INT64);
        } else {
            fixed(element, BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1);
        }
        return Annotations.annotate(element, LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
    }

    private static FormatException badHint(SchemaElement element, String key, String value, String wanted) {
        return new FormatException(
                "column '" + element.getName() + "' has the hint " + key + "=" + value + ", which must be " + wanted);
    }

    private static SchemaElement binary(SchemaElement element, Map<String, String> hints, String hint) {
        String length = hints.get(Hints.LENGTH);
        String edges = hints.get(Hints.EDGES);
        if (length != null && !length.matches("[1-9][0-9]{0,8}")) {
            throw badHint(element, Hints.LENGTH, length, "a number from 1 to 999999999");
        }
        List<String> algorithms =
                Stream.of(EdgeInterpolationAlgorithm.values()).map(Enum::name).toList();
        if (edges != null && hint.equals(Hints.GEOGRAPHY) && !algorithms.contains(edges)) {
            throw badHint(element, Hints.EDGES, edges, "one of " + algorithms);
        }
        return switch (hint) {
            case Hints.BSON -> typed(element, Type.BYTE_ARRAY, LogicalType.BSON(new BsonType()));
            case Hints.INTERVAL -> fixed(element, 12).setConverted_type(ConvertedType.INTERVAL);
            case Hints.GEOMETRY ->
                typed(element, Type.BYTE_ARRAY, LogicalType.GEOMETRY(new GeometryType().setCrs(hints.get(Hints.CRS))));
            case Hints.GEOGRAPHY ->
                typed(
                        element,
                        Type.BYTE_ARRAY,
                        LogicalType.GEOGRAPHY(new GeographyType()
                                .setCrs(hints.get(Hints.CRS))
                                .setAlgorithm(edges == null ? null : EdgeInterpolationAlgorithm.valueOf(edges))));
            default -> length == null ? element.setType(Type.BYTE_ARRAY) : fixed(element, Integer.parseInt(length));
        };
    }

    private static SchemaElement typed(SchemaElement element, Type physical, LogicalType logical) {
        return Annotations.annotate(element.setType(physical), logical);
    }

    private static SchemaElement fixed(SchemaElement element, int length) {
        return element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(length);
    }
}
