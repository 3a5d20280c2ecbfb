package io.reactivedata.internal.lineage;

import io.reactivedata.error.LineageException;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the paths of a document are moved, and where they may then lead. It judges text alone, so it does not see links.
 *
 * @param moves the new prefix for each old one, which is {@link #prefix canonical}
 * @param allowed canonical prefixes and the most that may be done below each, or nothing to allow all paths
 */
public record PathRules(Map<String, String> moves, Map<String, Access> allowed) {
    static final PathRules NONE = new PathRules(Map.of(), Map.of());

    /** Two letters at least, because one is a Windows drive. */
    private static final Pattern ORIGIN = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+://[^/?#]*");

    /** Two dots as a name of their own, also in a glob's braces or percent-encoded, as a server might decode them. */
    private static final Pattern CLIMB = Pattern.compile(
            "(?i)(?:^|[/\\\\{,]|%(?:25)*+(?:2f|5c))(?:\\.|%(?:25)*+2e){2}(?:$|[/\\\\},;?#]|%(?:25)*+(?:2f|5c))");

    /** What is done with a path. */
    public enum Access {
        READ,
        WRITE
    }

    public PathRules moving(String from, String to) {
        if (to.isBlank()) {
            throw new IllegalArgumentException("Cannot move " + from + " to a blank path");
        }
        Map<String, String> more = new HashMap<>(moves);
        more.put(prefix(from), withoutLastSlash(isFileUri(to) ? canonical(to) : to));
        return new PathRules(Map.copyOf(more), allowed);
    }

    public PathRules allowing(String prefix, Access access) {
        if (CLIMB.matcher(prefix).find() || prefix.contains("*") || prefix.contains("?") || prefix.contains("{")) {
            throw new IllegalArgumentException("Cannot allow " + Secrets.hide(prefix)
                    + ": name a folder or URL without '..', wildcards or a query");
        }
        Map<String, Access> more = new HashMap<>(allowed);
        more.merge(prefix(prefix), access, (one, other) -> one == Access.WRITE ? one : other);
        return new PathRules(moves, Map.copyOf(more));
    }

    /** Moves a path, and checks where it then leads. */
    String resolve(String given, Access access) {
        String path = move(given).orElse(given);
        if (allowed.isEmpty()) {
            return path;
        }
        List<String> prefixes = allowed.keySet().stream()
                .filter(prefix -> access == Access.READ || allowed.get(prefix) == Access.WRITE)
                .sorted()
                .toList();
        String canonical = canonical(path);
        String refusal = "Cannot " + (access == Access.READ ? "read " : "write to ") + Secrets.hide(path);
        // A connector that trims the text would reach another place than the one judged here.
        if (!path.equals(path.strip().trim())) {
            throw new LineageException(refusal + ": where the catalog restricts paths, it allows no space around one");
        }
        if (prefixes.stream().noneMatch(prefix -> isAtOrBelow(prefix, canonical))) {
            throw new LineageException(refusal + ": the catalog allows that only below " + prefixes);
        }
        if (CLIMB.matcher(canonical).find()) {
            throw new LineageException(refusal + ": where the catalog restricts paths, it allows no '..'");
        }
        return path;
    }

    /** Moves the name of a pinned input, which is absolute if it is a path. */
    String movePin(String name) {
        boolean isPath = ORIGIN.matcher(name).lookingAt() || new File(name).isAbsolute();
        return isPath
                ? move(name)
                        .map(moved -> ORIGIN.matcher(moved).lookingAt() ? moved : canonical(moved))
                        .orElse(name)
                : name;
    }

    private Optional<String> move(String path) {
        if (moves.isEmpty()) {
            return Optional.empty();
        }
        String canonical = canonical(path);
        return moves.keySet().stream()
                .filter(from -> isAtOrBelow(from, canonical))
                .max(Comparator.comparingInt(String::length))
                .map(from -> moves.get(from) + canonical.substring(from.length()))
                .map(moved -> moved.isEmpty() ? "/" : moved);
    }

    private static boolean isAtOrBelow(String prefix, String path) {
        if (!path.startsWith(prefix)) {
            return false;
        }
        // In a store of files, a question mark is a wildcard that would match other names.
        String boundaries = prefix.startsWith("http://") || prefix.startsWith("https://") ? "/?" : "/";
        return path.length() == prefix.length() || boundaries.indexOf(path.charAt(prefix.length())) >= 0;
    }

    private static String prefix(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("Cannot use a blank path as a prefix");
        }
        return withoutLastSlash(canonical(text));
    }

    /** Returns one spelling of all that mean the same: an absolute local path, or a URL whose origin is in lower case. */
    private static String canonical(String text) {
        Matcher origin = ORIGIN.matcher(text);
        if (!isFileUri(text) && origin.lookingAt()) {
            return origin.group().toLowerCase(Locale.ROOT) + text.substring(origin.end());
        }
        String path = isFileUri(text) ? pathOfUri(text) : text;
        String absolute = new File(path).isAbsolute() ? path : new File("").getAbsolutePath() + "/" + path;
        String[] names = absolute.replace(File.separatorChar, '/').split("/", -1);
        String plain = Stream.of(names)
                .skip(1)
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .map(name -> "/" + name)
                .collect(Collectors.joining());
        return names[0] + plain + (path.endsWith("/") ? "/" : "");
    }

    private static boolean isFileUri(String text) {
        return text.regionMatches(true, 0, "file:/", 0, 6);
    }

    private static String pathOfUri(String text) {
        try {
            URI uri = new URI(text.replace(" ", "%20"));
            if (uri.getAuthority() != null && !uri.getAuthority().equals("localhost")) {
                throw new URISyntaxException(text, "It has a host");
            }
            if (uri.getQuery() != null || uri.getFragment() != null) {
                throw new URISyntaxException(text, "It has a query or a fragment");
            }
            return uri.getPath();
        } catch (URISyntaxException e) {
            throw new LineageException("Cannot use the URI " + Secrets.hide(text) + ". " + e.getReason(), e);
        }
    }

    private static String withoutLastSlash(String text) {
        return text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }
}
