package io.reactivedata.connector.internal;

import java.util.regex.Pattern;

/** Knows the usual forms of secrets in URLs and in the names of options. */
public final class SecretText {
    /** What precedes a host. A password may hold a slash; a port that is followed by one is no password. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?<=://)(?:[^/?#\\s]*|[^/?#:@\\s]*+:(?!\\d*+/)[^@\\s]*+)(?=@)");

    private static final String ALWAYS_SECRET =
            "password|passwd|secret|authorization|cookie|(?:api|access|secret|private)[-_.]?key|(?:access|auth|bearer|session)[-_.]?token|jaas\\.config";
    private static final Pattern OPTION = Pattern.compile("(?i)(?:" + ALWAYS_SECRET + ")$");
    private static final Pattern PARAMETER = Pattern.compile("(?i)([?&;#](?:sig|key|pwd|auth|jwt|[\\w.-]{0,64}?(?:"
            + ALWAYS_SECRET + "|signature|token|credentials?|keyid))=)[^&;\\s]+");

    private SecretText() {}

    public static boolean isNameOfSecret(String option) {
        return OPTION.matcher(option).find();
    }

    /** Tells whether text has a URL with a user, a password, a token or a signature. */
    public static boolean isIn(String text) {
        return text.contains("://")
                && (USER_INFO.matcher(text).find() || PARAMETER.matcher(text).find());
    }

    public static String hide(String text) {
        return isIn(text)
                ? PARAMETER.matcher(USER_INFO.matcher(text).replaceAll("***")).replaceAll("$1***")
                : text;
    }
}
