package io.reactivedata.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a file that a response holds, from {@code start} to just before {@code end}. */
record ContentRange(long start, long end, long fileBytes) {
    private static final Pattern FORM = Pattern.compile("(?i)bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");
    private static final int PARTIAL_CONTENT = 206;

    /** Returns the headers that ask for some bytes as they are stored. */
    static Map<String, String> asking(long start, long end) {
        return Map.of("Range", "bytes=" + start + "-" + (end - 1), "Accept-Encoding", "identity");
    }

    /** Returns the range of a partial response that tells the size of its file. */
    static Optional<ContentRange> of(Response response) {
        Matcher range = FORM.matcher(response.headers().get(HttpHeaderNames.CONTENT_RANGE, ""));
        return response.status() == PARTIAL_CONTENT && range.matches()
                ? Optional.of(new ContentRange(
                        Long.parseLong(range.group(1)),
                        Long.parseLong(range.group(2)) + 1,
                        Long.parseLong(range.group(3))))
                : Optional.empty();
    }
}
