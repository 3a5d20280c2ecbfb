package io.reactivedata.files;

import io.reactivedata.error.ReadException;
import io.reactivedata.files.store.Store;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of paths, with {@code *}, {@code ?}, {@code **}, {@code [a-z]}, {@code [!a-z]} and {@code {a,b}}. */
final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final String ANY_FOLDERS = "**";

    private final String root;
    private final List<List<Segment>> alternatives;

    private record Segment(String text, Pattern pattern) {
        /** Only a pattern that itself starts like a hidden name matches one. */
        boolean matches(String name) {
            return (!StorePaths.isHidden(name) || StorePaths.isHidden(text))
                    && pattern.matcher(name).matches();
        }
    }

    private Glob(String root, String pattern) {
        this.root = root;
        this.alternatives = expand(pattern).stream()
                .map(one -> StorePaths.segments(one).stream().map(Glob::compile).toList())
                .toList();
    }

    static boolean hasWildcard(String path) {
        return WILDCARD.matcher(path).find();
    }

    /** Parses a path that has a wildcard. A folder that exists is taken literally, whatever its name holds. */
    static Glob parse(Store store, String path) throws IOException {
        Matcher wildcard = WILDCARD.matcher(path);
        String root = path;
        for (int from = 0; wildcard.find(from); ) {
            root = StorePaths.parent(path.substring(0, wildcard.start()));
            from = path.indexOf('/', wildcard.start());
            if (from < 0 || Io.find(store.describe(path.substring(0, from))).isEmpty()) {
                break;
            }
        }
        try {
            return new Glob(root, StorePaths.relative(root, path));
        } catch (PatternSyntaxException e) {
            throw new ReadException("Cannot read " + path + ": the pattern is malformed. " + e.getDescription(), e);
        }
    }

    /** Returns the folder above the first wildcard. */
    String root() {
        return root;
    }

    /** Tells whether a file matches, or lies in plain sight in a folder that does. */
    boolean selects(String file) {
        return matches(file, false);
    }

    /** Tells whether a folder may hold files that are selected. */
    boolean leadsInto(String folder) {
        return matches(folder, true);
    }

    private boolean matches(String path, boolean folder) {
        List<String> names = StorePaths.segments(StorePaths.relative(root, path));
        return alternatives.stream().anyMatch(segments -> matches(segments, names, folder));
    }

    private static boolean matches(List<Segment> segments, List<String> names, boolean folder) {
        if (segments.isEmpty()) {
            return names.stream().noneMatch(StorePaths::isHidden);
        }
        if (names.isEmpty()) {
            return folder;
        }
        boolean first = segments.get(0).matches(names.get(0));
        if (segments.get(0).text().equals(ANY_FOLDERS)) {
            return matches(rest(segments), names, folder) || (first && matches(segments, rest(names), folder));
        }
        return first && matches(rest(segments), rest(names), folder);
    }

    private static <T> List<T> rest(List<T> list) {
        return list.subList(1, list.size());
    }

    /** Multiplies out the braces, innermost first. */
    private static Set<String> expand(String pattern) {
        Matcher braces = Pattern.compile("\\{([^{}]*)}").matcher(pattern);
        if (!braces.find()) {
            return Set.of(pattern);
        }
        Set<String> expanded = new LinkedHashSet<>();
        for (String choice : braces.group(1).split(",", -1)) {
            expanded.addAll(expand(pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end())));
        }
        return expanded;
    }

    private static Segment compile(String text) {
        StringBuilder regex = new StringBuilder();
        Matcher token = Pattern.compile("(\\*+)|(\\?)|\\[([!^]?)([^]]+)]|.", Pattern.DOTALL)
                .matcher(text);
        while (token.find()) {
            if (token.group(1) != null) {
                regex.append(".*");
            } else if (token.group(2) != null) {
                regex.append('.');
            } else if (token.group(4) != null) {
                regex.append(token.group(3).isEmpty() ? "[" : "[^");
                regex.append(token.group(4).replaceAll("[\\\\\\[&^]", "\\\\$0")).append(']');
            } else {
                regex.append(Pattern.quote(token.group()));
            }
        }
        return new Segment(text, Pattern.compile(regex.toString(), Pattern.DOTALL));
    }
}
