package io.reactivedata.internal.lineage;

import io.reactivedata.error.LineageException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** Values without parts, in JSON. What a JSON number would not hold exactly is text. */
final class PlainValues {
    private static final Map<Class<?>, Function<String, ?>> FROM_TEXT = Map.of(
            String.class, text -> text,
            BigDecimal.class, BigDecimal::new,
            UUID.class, UUID::fromString,
            byte[].class, text -> Base64.getDecoder().decode(text),
            LocalDate.class, LocalDate::parse,
            LocalTime.class, LocalTime::parse,
            LocalDateTime.class, LocalDateTime::parse,
            Instant.class, Instant::parse,
            Duration.class, Duration::parse);
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private PlainValues() {}

    /** Returns a value's JSON, unless it is not plain. */
    static Optional<Object> write(Object value) {
        if (value instanceof Boolean || value instanceof Long) {
            return Optional.of(value);
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return Optional.of(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Optional.of(Double.isFinite(number) ? number : value.toString());
        } else if (value instanceof Enum<?> constant) {
            return Optional.of(constant.name());
        }
        return Optional.of(value)
                .filter(any -> any instanceof Character || FROM_TEXT.containsKey(any.getClass()))
                .map(PlainValues::text);
    }

    /** Spells a value alike on every JDK. */
    static String text(Object value) {
        if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        } else if (value instanceof Float number) {
            return NumberOutput.toString(number, true);
        }
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString();
    }

    /** Returns the value of some JSON, unless that is not one of the type. */
    static <V> Optional<V> read(Object json, Class<V> type) {
        try {
            return Optional.ofNullable(convert(json, type)).map(type::cast);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return Optional.empty();
        }
    }

    private static @Nullable Object convert(Object json, Class<?> type) {
        if (type == Boolean.class || type == Long.class) {
            return type.isInstance(json) ? json : null;
        } else if (type == Integer.class) {
            return json instanceof Long number ? Math.toIntExact(number) : null;
        } else if (type == Double.class) {
            return floating(json);
        } else if (type == Float.class) {
            Double number = floating(json);
            return number == null ? null : number.floatValue();
        } else if (type == Character.class) {
            return json instanceof String text && text.length() == 1 ? text.charAt(0) : null;
        } else if (type.isEnum()) {
            return constants(type).get(json);
        }
        Function<String, ?> parser = FROM_TEXT.get(type);
        if (parser == null) {
            throw new LineageException("Cannot read an option as " + type.getName()
                    + ": ask for a class that Description lists, and for Integer rather than int");
        }
        return json instanceof String text ? parser.apply(text) : null;
    }

    private static @Nullable Double floating(Object json) {
        if (json instanceof Number number) {
            return number.doubleValue();
        }
        return json instanceof String text && NOT_FINITE.contains(text) ? Double.valueOf(text) : null;
    }

    static String expectation(Class<?> type) {
        return type.isEnum() ? "one of " + constants(type).keySet() : "of type " + type.getSimpleName();
    }

    private static Map<Object, Object> constants(Class<?> type) {
        Map<Object, Object> byName = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            byName.put(((Enum<?>) constant).name(), constant);
        }
        return byName;
    }
}
