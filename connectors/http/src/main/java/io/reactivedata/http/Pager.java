package io.reactivedata.http;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.reactivedata.connector.RunScope;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Fetches the pages of an API one after another, on a worker. */
final class Pager implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<String, String> HEADERS = Map.of("Accept", "application/json", "Accept-Encoding", "gzip");

    /** The rows of one page, as JSON Lines. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Page(String name, byte[] lines, int rows) implements Serializable {}

    private final PageOptions options;
    private final Set<Url> visited = new HashSet<>();
    private @Nullable Url next;
    private byte[] previousLines = {};

    Pager(PageOptions options) {
        this.options = options;
        this.next = options.paging.first(
                HttpConnection.requestsOf(options.connection).requireOwn(options.url));
    }

    /** Returns a pager that goes on from where this one is. */
    Pager copy() {
        Pager copy = new Pager(options);
        copy.visited.addAll(visited);
        copy.next = next;
        copy.previousLines = previousLines;
        return copy;
    }

    boolean hasNext() {
        return next != null;
    }

    Page next() {
        Url url = requireNonNull(next);
        String name = options.url + ", page " + (visited.size() + 1);
        try {
            if (!visited.add(url)) {
                throw new Failure("the server points to a page that has been read, so the pages would never end");
            }
            Map.Entry<Response, byte[]> answer = fetch(url);
            PageBody body = parse(answer.getKey(), answer.getValue());
            byte[] lines = body.lines();
            if (options.paging.counts() && body.rows() > 0 && Arrays.equals(lines, previousLines)) {
                throw new Failure(
                        "it has the same rows as the page before. Check the name of the parameter, or set hasMoreAt");
            }
            previousLines = lines;
            next = after(url, answer.getKey(), body).orElse(null);
            return new Page(name, lines, body.rows());
        } catch (Failure failure) {
            throw failure.reading(name);
        }
    }

    private Map.Entry<Response, byte[]> fetch(Url url) {
        Requests requests = HttpConnection.requestsOf(options.connection);
        Mono<Map.Entry<Response, byte[]>> attempt = requests.send(
                Request.get(url, HEADERS),
                response -> response.bytes(options.maxPageBytes, "Ask for smaller pages, or raise maxPageBytes")
                        .map(json -> Map.entry(response, json)));
        return RunScope.current()
                .await(requests.options.retries.around(attempt))
                .orElseThrow();
    }

    private PageBody parse(Response response, byte[] json) {
        if (response.status() == HttpResponseStatus.NO_CONTENT.code()) {
            return PageBody.empty();
        }
        List<String> pointers = Stream.concat(options.paging.pointers().stream(), Stream.ofNullable(options.hasMoreAt))
                .toList();
        PageBody body = PageBody.parse(json, options.rowsAt, pointers);
        if (!body.hasRows() && !options.allowsMissingRows) {
            throw new Failure("it has nothing at " + options.rowsAt
                    + ". Check rowsAt, or set allowMissingRows() if that means no rows");
        }
        return body;
    }

    private Optional<Url> after(Url url, Response response, PageBody body) {
        String flag = options.hasMoreAt;
        if (flag == null || response.status() == HttpResponseStatus.NO_CONTENT.code()) {
            return options.paging.next(url, response, body);
        }
        return switch (body.value(flag).orElse("")) {
            case "false" -> Optional.empty();
            case "true" ->
                Optional.of(options.paging
                        .next(url, response, body)
                        .orElseThrow(() -> new Failure("it says that there are more rows, but not where")));
            default -> throw new Failure("it has neither true nor false at " + flag);
        };
    }
}
