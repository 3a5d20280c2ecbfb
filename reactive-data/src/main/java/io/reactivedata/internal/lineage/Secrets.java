package io.reactivedata.internal.lineage;

import io.reactivedata.connector.internal.SecretText;
import io.reactivedata.error.LineageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps secrets out of documents and errors. */
final class Secrets {
    private Secrets() {}

    static boolean isSecret(String option, @Nullable Object value) {
        boolean text = value instanceof String
                || (value instanceof List<?> list && list.stream().anyMatch(String.class::isInstance));
        return text && SecretText.isNameOfSecret(option);
    }

    static boolean isIn(String text) {
        return SecretText.isIn(text);
    }

    static String hide(String text) {
        return SecretText.hide(text);
    }

    static LineageException refusal(String what) {
        return new LineageException(
                "Cannot store " + what
                        + ": it looks like a secret, and lineage holds none. Pass it as a NamedConnection, which the catalog supplies on loading");
    }
}
