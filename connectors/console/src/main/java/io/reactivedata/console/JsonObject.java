package io.reactivedata.console;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A JSON object being built. It needs only Jackson's core, so it cannot clash with the application's own mapper. */
final class JsonObject {
    private static final JsonFactory JSON = new JsonFactory();

    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** Takes a string, a number, a boolean, another object, or a list of those. */
    JsonObject put(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    /** Adds a list with an object for each item. */
    <T> void putAll(String name, List<T> items, BiConsumer<JsonObject, T> filler) {
        List<JsonObject> objects = new ArrayList<>();
        for (T item : items) {
            JsonObject object = new JsonObject();
            filler.accept(object, item);
            objects.add(object);
        }
        put(name, objects);
    }

    @Override
    public String toString() {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(this, out);
        }
        return text.toString();
    }

    private static void write(Object value, JsonGenerator out) {
        if (value instanceof JsonObject object) {
            out.writeStartObject();
            object.fields.forEach((name, field) -> write(field, out.writeName(name)));
            out.writeEndObject();
        } else if (value instanceof List<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(item, out));
            out.writeEndArray();
        } else if (value instanceof Number number) {
            out.writeNumber(number.toString());
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else {
            out.writeString((String) value);
        }
    }
}
