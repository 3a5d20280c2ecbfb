package io.reactivedata.internal.lineage;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.error.LineageException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expr;
import io.reactivedata.function.FunctionName;
import io.reactivedata.function.Named;
import io.reactivedata.internal.plan.ElementType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the values of descriptions into JSON, for one document. {@link Fields} reads them back. */
final class Encoder {
    private final boolean refuses;
    private final IdentityHashMap<Rejects, Integer> rejectsIds = new IdentityHashMap<>();

    /** A user's function, which may or may not have a name. */
    record Code(Object function) {}

    /** @param refuses whether what could not be loaded again is an error. If not, it is described in words. */
    Encoder(boolean refuses) {
        this.refuses = refuses;
    }

    Map<String, Object> options(Description description) {
        return object(description.options(), false, 1);
    }

    /** Throws a refusal, or returns the words that stand in for what is refused. */
    String refuse(String standIn, LineageException refusal) {
        if (refuses) {
            throw refusal;
        }
        return Secrets.hide(standIn);
    }

    /** @param settings whether these are a connector's or a function's, which is where secrets turn up */
    private Map<String, Object> object(Map<?, ?> values, boolean settings, int depth) {
        Map<String, Object> json = new TreeMap<>();
        for (Map.Entry<?, ?> entry : values.entrySet()) {
            if (!(entry.getKey() instanceof String key)) {
                json.put(
                        String.valueOf(entry.getKey()),
                        refuse(
                                String.valueOf(entry.getValue()),
                                new LineageException("Cannot store a map with the key " + entry.getKey()
                                        + ": keys must be strings")));
            } else if (settings && Secrets.isSecret(key, entry.getValue())) {
                json.put(key, refuse("a secret", Secrets.refusal("'" + key + "'")));
            } else {
                json.put(key, encode(entry.getValue(), settings, depth + 1));
            }
        }
        return json;
    }

    private Object encode(@Nullable Object value, boolean settings, int depth) {
        JsonText.checkDepth(depth);
        if (value instanceof String text && settings && Secrets.isIn(text)) {
            return refuse(text, Secrets.refusal(Secrets.hide(text)));
        } else if (value instanceof Map<?, ?> map) {
            return object(map, settings, depth);
        } else if (value instanceof List<?> items) {
            List<Object> json = new ArrayList<>();
            for (Object item : items) {
                json.add(encode(item, settings, depth + 1));
            }
            return json;
        } else if (value instanceof DataType type) {
            return TypeForms.write(type);
        } else if (value instanceof Schema schema) {
            return TypeForms.write(schema);
        } else if (value instanceof Expr expr) {
            return ExprForms.write(expr, code -> encode(code, false, depth + 1), refuses);
        } else if (value instanceof Code code) {
            return function(code.function(), depth);
        } else if (value instanceof ElementType<?> element) {
            return element(element);
        } else if (value instanceof Rejects rejects) {
            return rejects(rejects, depth);
        } else if (value instanceof NamedConnection<?> connection) {
            return Map.of("connection", connection.name());
        } else if (value instanceof Source source) {
            return connector(source, source::describe, depth);
        } else if (value instanceof Sink sink) {
            return connector(sink, sink::describe, depth);
        }
        String kind = value == null ? "null" : "a " + value.getClass().getName();
        return Optional.ofNullable(value)
                .flatMap(PlainValues::write)
                .orElseGet(() -> refuse(
                        kind,
                        new LineageException(
                                "Cannot store " + kind + ": use strings, numbers, booleans, dates, lists and maps")));
    }

    private Object function(Object function, int depth) {
        if (!(function instanceof Named named)) {
            return refuse(
                    "an anonymous function",
                    new LineageException(
                            "Cannot store a function without a name: give it one with FunctionName, as in named(\"fare\").function(Fare::of)"));
        }
        FunctionName name = named.functionName();
        return JsonText.object(
                "name", name.name(), "version", name.version(), "arguments", settings(name.arguments(), depth));
    }

    private Object connector(Object connector, Supplier<Description> describe, int depth) {
        Description description;
        try {
            description = describe.get();
        } catch (LineageException e) {
            return refuse(connector.toString(), e);
        }
        return JsonText.object("connector", description.name(), "options", settings(description.options(), depth));
    }

    private @Nullable Object settings(Map<String, Object> values, int depth) {
        return values.isEmpty() ? null : object(values, true, depth + 1);
    }

    private Object element(ElementType<?> element) {
        Schema declared = element.declared();
        if (element.type() == Row.class) {
            return JsonText.object("schema", declared == null ? null : TypeForms.write(declared));
        }
        String name = element.type().getSimpleName();
        try {
            return JsonText.object(
                    "record", name, "schema", TypeForms.write(element.writing().schema()));
        } catch (SchemaException e) {
            return refuse(name, new LineageException(String.valueOf(e.getMessage()), e));
        }
    }

    /** Steps that name the same rejects share its limit and its write, so the id tells which do. */
    private Object rejects(Rejects rejects, int depth) {
        rejectsIds.putIfAbsent(rejects, rejectsIds.size());
        // A fingerprint leaves the limit out, so that a job which has met it can go on with a higher one.
        boolean storesLimit = refuses && rejects.limit() != Long.MAX_VALUE;
        return JsonText.object(
                "id", rejectsIds.get(rejects),
                "sink", connector(rejects.sink(), rejects.sink()::describe, depth + 1),
                "limit", storesLimit ? rejects.limit() : null);
    }
}
