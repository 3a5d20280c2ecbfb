package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.DataType;
import io.reactivedata.block.TickUnit;
import io.reactivedata.parquet.internal.format.LeafType.Meaning;
import io.reactivedata.parquet.internal.format.ReadOptions.Flag;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The type that a primitive element of a file's schema is read as. */
record LeafMapping(DataType type, Meaning meaning, Map<String, String> hints) {
    static final DataType UNSIGNED_64 = DataType.decimal(20, 0);

    private LeafMapping(DataType type, Meaning meaning) {
        this(type, meaning, Map.of());
    }

    private LeafMapping hint(String key, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        Map<String, String> more = new HashMap<>(hints);
        more.put(key, value.toString());
        return new LeafMapping(type, meaning, more);
    }

    private LeafMapping named(String parquetType) {
        return hint(Hints.TYPE, parquetType);
    }

    LeafType leafType(SchemaElement element) {
        int width = switch (element.getType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
        TickUnit unit = meaning == Meaning.TIMESTAMP
                ? Annotations.tickUnit(Annotations.of(element).getTIMESTAMP().getUnit())
                : null;
        return new LeafType(element.getType(), width, meaning, unit);
    }

    static LeafMapping of(SchemaElement element, ReadOptions options) {
        LogicalType logical = Annotations.of(element);
        if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() < 1) {
            throw FormatException.damaged("column '" + element.getName() + "' has values of no length");
        }
        if (!logical.isSet()) {
            return plain(element, options);
        }
        if (!fits(logical, element)) {
            throw FormatException.damaged("column '" + element.getName() + "' is stored as " + element.getType()
                    + ", which cannot hold " + logical);
        }
        LeafMapping bytes = new LeafMapping(DataType.BINARY, Meaning.SAME);
        LeafMapping shape = new LeafMapping(DataType.BINARY, Meaning.OPAQUE);
        LeafMapping text = options.has(Flag.TEXT_AS_BINARY) ? bytes : new LeafMapping(DataType.STRING, Meaning.TEXT);
        return switch (logical.getSetField()) {
            case STRING -> text;
            case ENUM -> text.named(Hints.ENUM);
            case JSON -> text.named(Hints.JSON);
            case BSON -> bytes.named(Hints.BSON);
            case UUID -> new LeafMapping(DataType.UUID, Meaning.SAME);
            case FLOAT16 -> new LeafMapping(DataType.FLOAT, Meaning.FLOAT_16).named(Hints.FLOAT_16);
            case DATE -> new LeafMapping(DataType.DATE, Meaning.SAME);
            case TIME -> time(logical.getTIME());
            case TIMESTAMP -> timestamp(logical.getTIMESTAMP(), options);
            case INTEGER -> integer(logical.getINTEGER());
            case DECIMAL -> decimal(logical.getDECIMAL(), element.getType());
            case UNKNOWN -> new LeafMapping(DataType.NULL, Meaning.NULL);
            case GEOMETRY ->
                shape.named(Hints.GEOMETRY)
                        .hint(Hints.CRS, logical.getGEOMETRY().getCrs());
            case GEOGRAPHY ->
                shape.named(Hints.GEOGRAPHY)
                        .hint(Hints.CRS, logical.getGEOGRAPHY().getCrs())
                        .hint(Hints.EDGES, logical.getGEOGRAPHY().getAlgorithm());
            default -> plain(element, options);
        };
    }

    private static boolean fits(LogicalType logical, SchemaElement element) {
        Type physical = element.getType();
        boolean fixed = physical == Type.FIXED_LEN_BYTE_ARRAY;
        boolean bytes = fixed || physical == Type.BYTE_ARRAY;
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON, BSON, GEOMETRY, GEOGRAPHY -> bytes;
            case UUID -> fixed && element.getType_length() == 16;
            case FLOAT16 -> fixed && element.getType_length() == 2;
            case DATE -> physical == Type.INT32;
            case TIME -> physical == (logical.getTIME().getUnit().isSetMILLIS() ? Type.INT32 : Type.INT64);
            case TIMESTAMP -> physical == Type.INT64;
            case INTEGER -> physical == (logical.getINTEGER().getBitWidth() == 64 ? Type.INT64 : Type.INT32);
            case DECIMAL -> {
                int digits = logical.getDECIMAL().getPrecision();
                int scale = logical.getDECIMAL().getScale();
                boolean integer = physical == Type.INT32 || physical == Type.INT64;
                int most = bytes ? DataType.MAX_DIGITS : integer ? DataType.MAX_LONG_DIGITS : 0;
                yield digits >= 1 && digits <= most && scale >= 0 && scale <= digits;
            }
            default -> true;
        };
    }

    private static LeafMapping plain(SchemaElement element, ReadOptions options) {
        return switch (element.getType()) {
            case BOOLEAN -> new LeafMapping(DataType.BOOLEAN, Meaning.SAME);
            case INT32 -> new LeafMapping(DataType.INT, Meaning.SAME);
            case INT64 -> new LeafMapping(DataType.LONG, Meaning.SAME);
            case FLOAT -> new LeafMapping(DataType.FLOAT, Meaning.SAME);
            case DOUBLE -> new LeafMapping(DataType.DOUBLE, Meaning.SAME);
            case INT96 ->
                new LeafMapping(
                        DataType.timestamp(Objects.requireNonNullElse(options.timestampUnit(), TickUnit.MICROS)),
                        Meaning.INT_96);
            case BYTE_ARRAY ->
                options.has(Flag.BINARY_AS_TEXT)
                        ? new LeafMapping(DataType.STRING, Meaning.TEXT)
                        : new LeafMapping(DataType.BINARY, Meaning.SAME);
            case FIXED_LEN_BYTE_ARRAY ->
                element.getConverted_type() == ConvertedType.INTERVAL
                        ? new LeafMapping(DataType.BINARY, Meaning.OPAQUE).named(Hints.INTERVAL)
                        : new LeafMapping(DataType.BINARY, Meaning.SAME).hint(Hints.LENGTH, element.getType_length());
        };
    }

    private static LeafMapping time(TimeType time) {
        TickUnit unit = Annotations.tickUnit(time.getUnit());
        LeafMapping mapping =
                new LeafMapping(DataType.time(unit), unit == TickUnit.MILLIS ? Meaning.WIDENED : Meaning.SAME);
        return time.isIsAdjustedToUTC() ? mapping.named(Hints.UTC_TIME) : mapping;
    }

    private static LeafMapping timestamp(TimestampType timestamp, ReadOptions options) {
        TickUnit unit = Objects.requireNonNullElse(options.timestampUnit(), Annotations.tickUnit(timestamp.getUnit()));
        return new LeafMapping(
                timestamp.isIsAdjustedToUTC() ? DataType.instant(unit) : DataType.timestamp(unit), Meaning.TIMESTAMP);
    }

    private static LeafMapping integer(IntType integer) {
        String name = Hints.integer(integer.getBitWidth(), integer.isIsSigned());
        return switch (name) {
            case "int32" -> new LeafMapping(DataType.INT, Meaning.SAME);
            case "int64" -> new LeafMapping(DataType.LONG, Meaning.SAME);
            case "uint32" -> new LeafMapping(DataType.LONG, Meaning.UNSIGNED_32).named(name);
            case "uint64" -> new LeafMapping(UNSIGNED_64, Meaning.UNSIGNED_64).named(name);
            default -> new LeafMapping(DataType.INT, Meaning.SAME).named(name);
        };
    }

    private static LeafMapping decimal(DecimalType decimal, Type physical) {
        Meaning meaning = switch (physical) {
            case INT32 -> Meaning.WIDENED;
            case INT64 -> Meaning.SAME;
            default -> Meaning.DECIMAL;
        };
        return new LeafMapping(DataType.decimal(decimal.getPrecision(), decimal.getScale()), meaning);
    }
}
