package io.reactivedata.http;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code Link} headers (RFC 8288). */
final class Links {
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:[^,\"]++|" + QUOTED + ")*+)");
    private static final Pattern PARAMETER = Pattern.compile(";\\s*([^=;\\s]+)\\s*=\\s*(" + QUOTED + "|[^;\\s]*)");

    private Links() {}

    /** Returns the target of the first link whose relations include {@code next}. */
    static Optional<String> next(List<String> headers) {
        return headers.stream()
                .flatMap(header -> LINK.matcher(header).results())
                .filter(link -> isNext(link.group(2)))
                .map(link -> link.group(1))
                .findFirst();
    }

    private static boolean isNext(String parameters) {
        return PARAMETER
                .matcher(parameters)
                .results()
                .filter(parameter -> parameter.group(1).equalsIgnoreCase("rel"))
                .limit(1)
                .flatMap(parameter -> Stream.of(parameter.group(2).split("[\"\\s]+")))
                .anyMatch("next"::equalsIgnoreCase);
    }
}
