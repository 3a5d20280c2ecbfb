package io.reactivedata.files.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.error.DataException;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;

/**
 * Converts between a store's paths and the platform's. Under the POSIX locale, which is the default in containers, the
 * JVM cannot spell a name outside ASCII. Such names go through URIs, which carry their bytes, and are taken as UTF-8.
 */
final class LocalPaths {
    private static final boolean SPELLS_ALL_NAMES =
            File.separatorChar != '/' || "UTF-8".equalsIgnoreCase(System.getProperty("sun.jnu.encoding"));

    private LocalPaths() {}

    static String locate(String pathOrUri) {
        String path = pathOrUri.regionMatches(true, 0, "file:/", 0, 6) ? pathOfUri(pathOrUri) : pathOrUri;
        if (File.separatorChar != '/') {
            // Windows refuses the characters of a glob in a Path.
            return new File(path).getAbsolutePath().replace(File.separatorChar, '/');
        }
        Path absolute = toPath(path.startsWith("/") ? path : toText(Path.of("").toAbsolutePath()) + "/" + path);
        // Dropping "link/.." would lead to another folder than the one that the system finds.
        Path plain = absolute.getRoot();
        for (Path name : absolute) {
            plain = name.toString().equals(".")
                    ? plain
                    : Objects.requireNonNull(plain).resolve(name);
        }
        return toText(Objects.requireNonNull(plain));
    }

    static Path toPath(String path) {
        if (isSpellable(path)) {
            return Path.of(path);
        }
        StringBuilder uri = new StringBuilder("file://");
        for (byte b : path.replaceAll("/+", "/").getBytes(UTF_8)) {
            uri.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        return Path.of(URI.create(uri.toString()));
    }

    static String toText(Path path) {
        String text = path.toString();
        if (isSpellable(text)) {
            return text.replace(File.separatorChar, '/');
        }
        String decoded = path.toUri().getPath();
        return decoded.endsWith("/") ? decoded.substring(0, decoded.length() - 1) : decoded;
    }

    private static String pathOfUri(String text) {
        try {
            URI uri = new URI(text.replace(" ", "%20"));
            if ((uri.getAuthority() != null && !uri.getAuthority().equals("localhost"))
                    || uri.getQuery() != null
                    || uri.getFragment() != null) {
                throw new URISyntaxException(text, "It has a host, a query or a fragment");
            }
            return uri.getPath();
        } catch (URISyntaxException e) {
            throw new DataException(
                    "Cannot use the URI " + text + ". " + e.getReason() + ": write file:///path, or a plain path", e);
        }
    }

    private static boolean isSpellable(String path) {
        return SPELLS_ALL_NAMES || path.chars().allMatch(c -> c < 0x80);
    }
}
