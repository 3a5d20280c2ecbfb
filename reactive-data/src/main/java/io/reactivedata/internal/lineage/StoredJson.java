package io.reactivedata.internal.lineage;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Options;
import java.util.Map;

/** The JSON of lineage, for other files that the library writes itself. Those have no limit on their size. */
public final class StoredJson {
    private StoredJson() {}

    /** Makes an object of keys and values in turn: strings, numbers, booleans, lists and objects. */
    public static Map<String, Object> object(Object... keysAndValues) {
        return JsonText.object(keysAndValues);
    }

    public static Object schema(Schema schema) {
        return TypeForms.write(schema);
    }

    /** Returns an object as one line of ASCII. */
    public static String print(Map<String, Object> object) {
        return JsonText.print(object);
    }

    public static Options parse(String text) {
        return Fields.of(JsonText.parseAnySize(text));
    }
}
