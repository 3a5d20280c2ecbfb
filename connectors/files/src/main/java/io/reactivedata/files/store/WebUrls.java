package io.reactivedata.files.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the secrets in {@code http} and {@code https} URLs out of sight. Any parameter may be one. */
final class WebUrls {
    private static final Pattern PARTS = Pattern.compile("(?is)\\s*(https?://)(?:[^/?#]*@)?([^?#]*)(.*)");

    private WebUrls() {}

    static String withoutSecrets(String path) {
        Matcher parts = PARTS.matcher(path);
        if (!parts.matches()) {
            return path;
        }
        String place = parts.group(1) + parts.group(2);
        if (parts.group(3).isEmpty()) {
            return place;
        }
        // Enough to tell files apart that differ in nothing else.
        return place + "?..."
                + UUID.nameUUIDFromBytes(parts.group(3).getBytes(UTF_8))
                        .toString()
                        .substring(0, 8);
    }
}
