package io.reactivedata.internal.lineage;

import io.reactivedata.error.LineageException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the usual forms of secrets, to keep them out of documents and errors. */
final class Secrets {
    /** What precedes a host. A password may hold a slash; a port that is followed by one is no password. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?<=://)(?:[^/?#\\s]*|[^/?#:@\\s]*+:(?!\\d*+/)[^@\\s]*+)(?=@)");

    private static final String ALWAYS_SECRET =
            "password|passwd|secret|authorization|cookie|(?:api|access|secret|private)[-_.]?key|(?:access|auth|bearer|session)[-_.]?token|jaas\\.config";
    private static final Pattern OPTION = Pattern.compile("(?i)(?:" + ALWAYS_SECRET + ")$");
    private static final Pattern PARAMETER = Pattern.compile("(?i)([?&;#](?:sig|key|pwd|auth|jwt|[\\w.-]{0,64}?(?:"
            + ALWAYS_SECRET + "|signature|token|credentials?|keyid))=)[^&;\\s]+");

    private Secrets() {}

    static boolean isSecret(String option, @Nullable Object value) {
        boolean text = value instanceof String
                || (value instanceof List<?> list && list.stream().anyMatch(String.class::isInstance));
        return text && OPTION.matcher(option).find();
    }

    /** Tells whether text has a URL with a user, a password, a token or a signature. */
    static boolean isIn(String text) {
        return text.contains("://")
                && (USER_INFO.matcher(text).find() || PARAMETER.matcher(text).find());
    }

    static String hide(String text) {
        return isIn(text)
                ? PARAMETER.matcher(USER_INFO.matcher(text).replaceAll("***")).replaceAll("$1***")
                : text;
    }

    static LineageException refusal(String what) {
        return new LineageException(
                "Cannot store " + what
                        + ": it looks like a secret, and lineage holds none. Pass it as a NamedConnection, which the catalog supplies on loading");
    }
}
