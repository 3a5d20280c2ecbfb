package io.reactivedata.internal.bind;

import static java.lang.invoke.MethodType.methodType;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.SchemaException;
import io.reactivedata.record.ColumnName;
import io.reactivedata.record.Decimal;
import io.reactivedata.record.Resolution;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the codec for a Java type, under the annotations of the component that holds it. */
final class Codecs {
    static final String SINGLE_COLUMN = "value";

    private static final int DEFAULT_DIGITS = 38;
    private static final int DEFAULT_SCALE = 18;
    private static final Map<Class<?>, DataType> PLAIN = Map.of(
            Boolean.class, DataType.BOOLEAN,
            Integer.class, DataType.INT,
            Long.class, DataType.LONG,
            Float.class, DataType.FLOAT,
            Double.class, DataType.DOUBLE,
            byte[].class, DataType.BINARY,
            UUID.class, DataType.UUID);
    private static final Map<Class<?>, Function<TickUnit, DataType>> TIMES = Map.of(
            LocalTime.class, DataType::time,
            LocalDateTime.class, DataType::timestamp,
            Instant.class, DataType::instant);

    private final List<Class<?>> enclosing;
    private final @Nullable Decimal digits;
    private final @Nullable Resolution resolution;

    private Codecs(List<Class<?>> enclosing, @Nullable Decimal digits, @Nullable Resolution resolution) {
        this.enclosing = enclosing;
        this.digits = digits;
        this.resolution = resolution;
    }

    static Codec of(Class<?> type) {
        return new Codecs(List.of(), null, null).codec(new Site(type.isRecord() ? "" : SINGLE_COLUMN, "", type));
    }

    private Codec codec(Site site) {
        if (site.javaType() instanceof Class<?> type) {
            return ofClass(site, type);
        }
        if (site.javaType() instanceof WildcardType wildcard) {
            return codec(site.of(wildcard.getUpperBounds()[0]));
        }
        if (site.javaType() instanceof ParameterizedType generic) {
            return ofContainer(site, generic.getRawType(), generic.getActualTypeArguments());
        }
        throw unsupported(site);
    }

    private Codec ofContainer(Site site, Type container, Type[] arguments) {
        if (container.equals(List.class) || container.equals(Set.class)) {
            return new CollectionCodec(site, codec(site.of(arguments[0])), container.equals(Set.class));
        }
        if (container.equals(Map.class)) {
            return new MapCodec(site, required(site.of(arguments[0])), codec(site.of(arguments[1])));
        }
        if (container.equals(Optional.class)) {
            return new OptionalCodec(site, required(site.of(arguments[0])));
        }
        throw unsupported(site);
    }

    private Codec required(Site site) {
        Codec codec = codec(site);
        if (codec instanceof OptionalCodec) {
            throw site.cannotBind("a map's key, or the content of an Optional, cannot be optional");
        }
        return codec;
    }

    private Codec ofClass(Site site, Class<?> type) {
        Class<?> boxed = methodType(type).wrap().returnType();
        DataType plain = PLAIN.get(boxed);
        Function<TickUnit, DataType> time = TIMES.get(type);
        if (plain != null) {
            return new ScalarCodec(site, plain, false);
        } else if (time != null) {
            return new ScalarCodec(
                    site, time.apply(resolution == null ? TickUnit.NANOS : resolution.value()), resolution != null);
        } else if (type == String.class) {
            return new Scalars.Text(site);
        } else if (type == LocalDate.class) {
            return new Scalars.Dates(site);
        } else if (boxed == Byte.class || boxed == Short.class) {
            return new Scalars.SmallInts(site, boxed == Byte.class);
        } else if (type == BigDecimal.class) {
            return new ScalarCodec(site, decimal(site, DEFAULT_SCALE), digits != null);
        } else if (type == BigInteger.class) {
            return new Scalars.BigIntegers(site, decimal(site, 0), digits != null);
        } else if (type.isEnum()) {
            return new Scalars.Enums(site, type);
        } else if (type.isArray() && type.getComponentType().isPrimitive()) {
            return new ArrayCodec(site, codec(site.of(type.getComponentType())), type.getComponentType());
        } else if (type.isRecord()) {
            return ofRecord(site, type);
        }
        throw unsupported(site);
    }

    private DataType decimal(Site site, int defaultScale) {
        try {
            return digits == null
                    ? DataType.decimal(DEFAULT_DIGITS, defaultScale)
                    : DataType.decimal(digits.precision(), digits.scale());
        } catch (IllegalArgumentException | SchemaException e) {
            throw site.cannotBind("its @Decimal is not valid. " + e.getMessage());
        }
    }

    private Codec ofRecord(Site site, Class<?> record) {
        if (enclosing.contains(record)) {
            throw site.cannotBind("the record contains itself, and a column has a fixed depth. Refer to it by a key");
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(record);
        Map<String, SchemaField> fields = new LinkedHashMap<>();
        List<Codec> codecs = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            ColumnName renamed = component.getAnnotation(ColumnName.class);
            String name = renamed == null ? component.getName() : renamed.value();
            Codec codec = new Codecs(
                            path, component.getAnnotation(Decimal.class), component.getAnnotation(Resolution.class))
                    .ofComponent(site.child(name, component));
            if (fields.put(name, codec.field(name)) != null) {
                throw codec.site().cannotBind("another component has the column name '" + name + "'");
            }
            codecs.add(codec);
        }
        return new RecordCodec(site, record, Schema.of(List.copyOf(fields.values())), codecs);
    }

    private Codec ofComponent(Site site) {
        Codec codec = codec(site);
        if (digits != null && !holds(codec.type(), EnumSet.of(DataKind.DECIMAL))) {
            throw site.cannotBind("@Decimal is only for BigDecimal and BigInteger");
        }
        if (resolution != null
                && !holds(codec.type(), EnumSet.of(DataKind.TIME, DataKind.TIMESTAMP, DataKind.INSTANT))) {
            throw site.cannotBind("@Resolution is only for LocalTime, LocalDateTime and Instant");
        }
        return codec;
    }

    private static boolean holds(DataType type, Set<DataKind> kinds) {
        return switch (type.kind()) {
            case LIST, MAP -> type.fields().fields().stream().anyMatch(field -> holds(field.type(), kinds));
            default -> kinds.contains(type.kind());
        };
    }

    private static SchemaException unsupported(Site site) {
        return site.cannotBind(
                "no column type holds it. Use a number, boolean, String, byte[], UUID, LocalDate, LocalTime, "
                        + "LocalDateTime, Instant, enum, array of primitives or record without type parameters, or a List, Set, Map or Optional of those");
    }
}
