package io.reactivedata.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How keys and values are spelt in the names of {@code key=value} folders. */
final class PartitionText {
    static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();
    private static final List<DataType> INFERRED = List.of(
            DataType.LONG,
            DataType.DATE,
            DataType.BOOLEAN,
            DataType.DOUBLE,
            DataType.timestamp(TickUnit.MICROS),
            DataType.instant(TickUnit.MICROS));

    private PartitionText() {}

    static boolean supports(DataType type) {
        return !type.isNested() && type.kind() != DataKind.BINARY;
    }

    /** Returns a folder's name, which is plain ASCII, not hidden and not a path, whatever the key and value are. */
    static String folderName(String key, @Nullable Object value) {
        String escapedKey = StorePaths.isHidden(key) ? escapeFromFirst(key) : escape(key);
        if (value == null) {
            return escapedKey + "=" + NULL;
        }
        String text = format(value);
        // DuckDB takes the word NULL for null too.
        boolean looksNull = text.equals(NULL) || text.equalsIgnoreCase("null");
        return escapedKey + "=" + (looksNull ? escapeFromFirst(text) : escape(text));
    }

    /** Returns the keys and values of the partitions in a relative path of folders, outermost first. */
    static Map<String, @Nullable String> parseFolders(String folders) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String name : StorePaths.segments(folders)) {
            if (StorePaths.isPartition(name)) {
                String value = name.substring(name.indexOf('=') + 1);
                values.put(unescape(name.substring(0, name.indexOf('='))), value.equals(NULL) ? null : unescape(value));
            }
        }
        return values;
    }

    /** Returns the first type whose values are spelt exactly as all the texts, so that {@code 007} stays text. */
    static DataType infer(Collection<String> texts) {
        if (texts.isEmpty()) {
            return DataType.NULL;
        }
        return INFERRED.stream()
                .filter(type -> texts.stream().allMatch(text -> spells(text, type)))
                .findFirst()
                .orElse(DataType.STRING);
    }

    private static boolean spells(String text, DataType type) {
        return parse(text, type)
                .map(column -> Objects.requireNonNull(column.value(type, 0)))
                .filter(value -> format(value).equals(text) && !(value instanceof Double d && !Double.isFinite(d)))
                .isPresent();
    }

    /** Returns a column of one value, or nothing if the type cannot hold it. */
    static Optional<Column> parse(@Nullable String text, DataType type) {
        try {
            return Optional.of(Column.of(type, Collections.singletonList(text == null ? null : value(text, type))));
        } catch (IllegalArgumentException | DateTimeException | ValueException e) {
            return Optional.empty();
        }
    }

    private static Object value(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN ->
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "true" -> true;
                    case "false" -> false;
                    default -> throw new IllegalArgumentException(text);
                };
            case INT, LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case UUID -> UUID.fromString(text);
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
            case INSTANT -> Instant.parse(text.replace(' ', 'T'));
            default -> text;
        };
    }

    private static String format(Object value) {
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    private static String escapeFromFirst(String text) {
        return PERCENT.formatHex(new byte[] {(byte) text.charAt(0)}) + escape(text.substring(1));
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || b == '-' || b == '_' || b == '.')) {
                escaped.append((char) b);
            } else {
                PERCENT.formatHex(escaped, new byte[] {b});
            }
        }
        return escaped.toString();
    }

    /** Decodes percent escapes. What is not an escape of UTF-8 stays as it is. */
    private static String unescape(String text) {
        return ESCAPES.matcher(text).replaceAll(escapes -> {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(PERCENT.parseHex(escapes.group()));
                return Matcher.quoteReplacement(UTF_8.newDecoder().decode(bytes).toString());
            } catch (CharacterCodingException e) {
                return escapes.group();
            }
        });
    }
}
