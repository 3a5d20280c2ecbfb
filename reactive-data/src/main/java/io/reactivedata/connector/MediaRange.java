package io.reactivedata.connector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One entry of an {@code Accept} or {@code Content-Type} header.
 *
 * @param type such as {@code text/csv} or {@code text/*}, in lower case
 */
record MediaRange(String type, Map<String, String> parameters) {
    private static final Pattern WEIGHT = Pattern.compile("[01]\\.?|0?\\.\\d+|1\\.0+");

    static List<MediaRange> parseAll(String header) {
        return split(header, ',').stream().map(MediaRange::parse).toList();
    }

    private static MediaRange parse(String entry) {
        List<String> parts = split(entry, ';');
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : parts.subList(1, parts.size())) {
            int equals = parameter.indexOf('=');
            if (equals > 0) {
                parameters.put(
                        normal(parameter.substring(0, equals)),
                        parameter.substring(equals + 1).strip().replace("\"", ""));
            }
        }
        return new MediaRange(normal(parts.get(0)), parameters);
    }

    /** Cuts at each separator that is not within quotes. */
    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (quoted && next == '\\') {
                at++;
            } else if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && next == separator) {
                parts.add(text.substring(start, at));
                start = at + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static String normal(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Returns the quality from 0 to 1. One that is malformed accepts nothing. */
    double weight() {
        String stated = parameters.getOrDefault("q", "1");
        return WEIGHT.matcher(stated).matches() ? Double.parseDouble(stated) : 0;
    }

    int wildcards() {
        return type.equals("*/*") ? 2 : type.endsWith("/*") ? 1 : 0;
    }

    /** A wildcard covers only the first of a format's types, since the response will state that one. */
    boolean covers(List<String> types) {
        return switch (wildcards()) {
            case 0 -> types.contains(type);
            case 1 -> types.get(0).startsWith(type.substring(0, type.length() - 1));
            default -> true;
        };
    }
}
