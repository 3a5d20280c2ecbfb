package io.reactivedata.test.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.reactivedata.block.Row;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares rows with JSON Lines: keys in column order, numbers by value, times in ISO 8601 and bytes in base64. */
public final class ExpectedRows {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private ExpectedRows() {}

    /** Fails unless the rows are those of a file, which is gzipped if its name says so. */
    public static void assertMatch(Path expected, List<Row> rows) throws IOException {
        List<String> lines;
        try (InputStream file = Files.newInputStream(expected);
                InputStream text = expected.toString().endsWith(".gz") ? new GZIPInputStream(file) : file) {
            lines = new String(text.readAllBytes(), UTF_8).lines().toList();
        }
        for (int i = 0; i < Math.min(lines.size(), rows.size()); i++) {
            String line = lines.get(i);
            Row row = rows.get(i);
            int number = i + 1;
            assertTrue(
                    matches(JSON.readTree(line), row),
                    () -> "row " + number + " should be " + line + " but is " + row + " of " + row.schema());
        }
        assertEquals(lines.size(), rows.size(), "number of rows");
    }

    private static boolean matches(JsonNode json, @Nullable Object value) {
        if (value == null) {
            return json.isNull();
        } else if (value instanceof Row row) {
            List<String> names = row.schema().names();
            return json.isObject()
                    && List.copyOf(json.propertyNames()).equals(names)
                    && names.stream().allMatch(name -> matches(json.get(name), row.get(name)));
        } else if (value instanceof Map<?, ?> map) {
            return matches(json, List.copyOf(map.entrySet()));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return matches(json.path("key"), entry.getKey()) && matches(json.path("value"), entry.getValue());
        } else if (value instanceof List<?> list) {
            return json.isArray()
                    && json.size() == list.size()
                    && IntStream.range(0, list.size()).allMatch(i -> matches(json.get(i), list.get(i)));
        } else if (value instanceof Boolean truth) {
            return json.isBoolean() && json.booleanValue() == truth;
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return json.isNumber() && sameNumber(json.decimalValue(), number);
        }
        return json.isString() && text(value).equals(json.stringValue());
    }

    private static boolean sameNumber(BigDecimal expected, Number number) {
        if (number instanceof Double || number instanceof Float) {
            // An integer that only rounds to the double has been misread.
            return expected.doubleValue() == number.doubleValue()
                    && (expected.precision() <= 15
                            || expected.scale() != 0
                            || expected.compareTo(new BigDecimal(number.doubleValue())) == 0);
        }
        return expected.compareTo(new BigDecimal(number.toString())) == 0;
    }

    private static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Instant instant) {
            return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "Z";
        } else if (value instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value.toString();
    }
}
