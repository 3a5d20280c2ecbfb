package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.TickUnit;
import java.util.Arrays;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** Translates between Parquet's logical types and the converted types that came before them. */
final class Annotations {
    private Annotations() {}

    /** Returns an element's logical type, in whichever way it is given. None of its cases is set if it has none. */
    static LogicalType of(SchemaElement element) {
        // parquet-java calls an interval UNKNOWN, which otherwise means that every value is null.
        if (element.getConverted_type() != ConvertedType.INTERVAL
                && element.isSetLogicalType()
                && element.getLogicalType().isSet()) {
            return element.getLogicalType();
        }
        if (!element.isSetConverted_type()) {
            return new LogicalType();
        }
        return upgrade(element.getConverted_type(), element.getPrecision(), element.getScale());
    }

    /** Gives an element a logical type, and for older readers the converted type that means the same, if any. */
    static SchemaElement annotate(SchemaElement element, LogicalType logical) {
        if (logical.isSetDECIMAL()) {
            element.setPrecision(logical.getDECIMAL().getPrecision())
                    .setScale(logical.getDECIMAL().getScale());
        }
        Arrays.stream(ConvertedType.values())
                .filter(old ->
                        upgrade(old, element.getPrecision(), element.getScale()).equals(logical))
                .findFirst()
                .ifPresent(element::setConverted_type);
        return element.setLogicalType(logical);
    }

    private static LogicalType upgrade(ConvertedType converted, int precision, int scale) {
        return switch (converted) {
            case UTF8 -> LogicalType.STRING(new StringType());
            case MAP, MAP_KEY_VALUE -> LogicalType.MAP(new MapType());
            case LIST -> LogicalType.LIST(new ListType());
            case ENUM -> LogicalType.ENUM(new EnumType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(scale, precision));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS -> time(true, TickUnit.MILLIS);
            case TIME_MICROS -> time(true, TickUnit.MICROS);
            case TIMESTAMP_MILLIS -> timestamp(true, TickUnit.MILLIS);
            case TIMESTAMP_MICROS -> timestamp(true, TickUnit.MICROS);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case JSON -> LogicalType.JSON(new JsonType());
            case BSON -> LogicalType.BSON(new BsonType());
            case INTERVAL -> new LogicalType();
        };
    }

    static LogicalType integer(int bits, boolean signed) {
        return LogicalType.INTEGER(new IntType((byte) bits, signed));
    }

    static LogicalType time(boolean utc, TickUnit unit) {
        return LogicalType.TIME(new TimeType(utc, timeUnit(unit)));
    }

    static LogicalType timestamp(boolean utc, TickUnit unit) {
        return LogicalType.TIMESTAMP(new TimestampType(utc, timeUnit(unit)));
    }

    private static TimeUnit timeUnit(TickUnit unit) {
        return switch (unit) {
            case MILLIS -> TimeUnit.MILLIS(new MilliSeconds());
            case MICROS -> TimeUnit.MICROS(new MicroSeconds());
            case NANOS -> TimeUnit.NANOS(new NanoSeconds());
        };
    }

    static TickUnit tickUnit(TimeUnit unit) {
        if (!unit.isSet()) {
            throw new FormatException("it has a time unit that is not known");
        }
        return unit.isSetMILLIS() ? TickUnit.MILLIS : unit.isSetMICROS() ? TickUnit.MICROS : TickUnit.NANOS;
    }
}
