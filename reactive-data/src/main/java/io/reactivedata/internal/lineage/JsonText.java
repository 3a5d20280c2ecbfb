package io.reactivedata.internal.lineage;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.LineageException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** JSON as a tree of maps, lists, strings, booleans, longs and doubles. */
final class JsonText {
    private static final int MAX_CHARS = 32 << 20;

    /** Bounds the tree in memory, which tiny values make many times larger than its text. */
    private static final int MAX_TOKENS = 4_000_000;

    /** Only types and arguments nest. This holds the deepest type that a source gives. */
    static final int MAX_DEPTH = 1000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxTokenCount(MAX_TOKENS)
                    .maxStringLength(MAX_CHARS)
                    .build())
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // The JDK's own spelling of doubles differs between its versions.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
            .build();

    private JsonText() {}

    static Object parse(String text) {
        return parsing(text, parser -> {
            Object tree = read(parser, parser.nextToken(), 1);
            if (parser.nextToken() != null) {
                throw malformed(parser, "more follows its end");
            }
            return tree;
        });
    }

    /** Parses what the library has written for itself, which may list any number of files. */
    static Object parseAnySize(String text) {
        StreamReadConstraints unbounded = JSON.streamReadConstraints()
                .rebuild()
                .maxTokenCount(-1)
                .maxStringLength(Integer.MAX_VALUE)
                .build();
        JsonFactory factory = JSON.rebuild().streamReadConstraints(unbounded).build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            return read(parser, parser.nextToken(), 1);
        }
    }

    /** Finds a whole number in the outermost object, whatever else that holds. */
    static Optional<Long> peek(String text, String key) {
        return parsing(text, parser -> {
            boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
            while (isObject && parser.nextToken() == JsonToken.PROPERTY_NAME) {
                if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT
                        && parser.currentName().equals(key)) {
                    return Optional.of(parser.getLongValue());
                }
                parser.skipChildren();
            }
            return Optional.empty();
        });
    }

    private static <T> T parsing(String text, Function<JsonParser, T> reader) {
        if (text.length() > MAX_CHARS) {
            throw new LineageException("Cannot use a lineage of " + text.length()
                    + " characters: it is too large. The most is " + MAX_CHARS);
        }
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            return reader.apply(parser);
        } catch (StreamConstraintsException e) {
            throw new LineageException("Cannot use the lineage: it is too large. " + e.getOriginalMessage(), e);
        } catch (JacksonException e) {
            String line = e.getLocation() == null
                    ? ""
                    : ", in line " + e.getLocation().getLineNr();
            throw new LineageException("Cannot read the lineage as JSON: " + e.getOriginalMessage() + line, e);
        }
    }

    private static Object read(JsonParser parser, @Nullable JsonToken token, int depth) {
        if (token == null) {
            throw malformed(parser, "it is empty");
        }
        checkDepth(depth);
        return switch (token) {
            case START_OBJECT -> {
                Map<String, Object> fields = new TreeMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    fields.put(parser.currentName(), read(parser, parser.nextToken(), depth + 1));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, parser.currentToken(), depth + 1));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> throw malformed(parser, "it has a null. Leave the field out");
        };
    }

    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new LineageException(
                    "Cannot use the lineage: it is too deep. Values nest at most " + MAX_DEPTH + " levels");
        }
    }

    private static LineageException malformed(JsonParser parser, String why) {
        return new LineageException("Cannot read the lineage: " + why + ", in line "
                + parser.currentLocation().getLineNr());
    }

    /** Returns a tree as one line of ASCII, which no charset can spoil. */
    static String print(Object tree) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(out, tree);
        }
        return text.toString();
    }

    private static void write(JsonGenerator out, Object value) {
        if (value instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeName((String) field.getKey());
                write(out, field.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(out, item);
            }
            out.writeEndArray();
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Double number) {
            out.writeNumber(number);
        } else if (value instanceof Number number) {
            out.writeNumber(number.longValue());
        } else {
            out.writeString((String) value);
        }
    }

    /** Makes an object of keys and values in turn, in that order. It leaves out a null. */
    static Map<String, Object> object(@Nullable Object... keysAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            if (value != null) {
                fields.put((String) requireNonNull(keysAndValues[i]), value);
            }
        }
        return fields;
    }
}
