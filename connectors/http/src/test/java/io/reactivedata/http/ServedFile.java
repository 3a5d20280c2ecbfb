package io.reactivedata.http;

import io.netty.buffer.Unpooled;
import io.reactivedata.Dataset;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.files.ByteRange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** A file on a server that can lack ranges and versions, change it, and break off its responses. */
final class ServedFile implements BiFunction<HttpServerRequest, HttpServerResponse, Publisher<Void>> {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

    final List<ByteRange> sent = new CopyOnWriteArrayList<>();

    /** How many of the responses that are longer than {@link #breakAfter} end there. */
    final AtomicInteger breaks = new AtomicInteger();

    volatile byte[] content;
    volatile boolean hasRanges = true;
    volatile String versionHeader = "ETag";
    volatile String version = "\"one\"";
    volatile int breakAfter = 10_000;
    volatile int longestRange = Integer.MAX_VALUE;

    ServedFile(byte[] content) {
        this.content = content;
    }

    static ServedFile of(Dataset<?> rows, DataFormat format) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        rows.encode(format)
                .doOnNext(bytes -> all.write(bytes.array(), bytes.arrayOffset(), bytes.remaining()))
                .blockLast();
        return new ServedFile(all.toByteArray());
    }

    long bytesSent() {
        return sent.stream().mapToLong(range -> range.end() - range.start()).sum();
    }

    @Override
    public Publisher<Void> apply(HttpServerRequest request, HttpServerResponse response) {
        byte[] bytes = content;
        Matcher range = RANGE.matcher(request.requestHeaders().get("Range", ""));
        int start = 0;
        int length = bytes.length;
        if (hasRanges && range.matches()) {
            start = Integer.parseInt(range.group(1));
            if (start >= bytes.length) {
                return response.status(416)
                        .header("Content-Range", "bytes */" + bytes.length)
                        .send();
            }
            length = Math.min(longestRange, Math.min(bytes.length, Integer.parseInt(range.group(2)) + 1) - start);
            response.status(206)
                    .header("Content-Range", "bytes " + start + "-" + (start + length - 1) + "/" + bytes.length);
        }
        response.header(versionHeader, version).header("Content-Length", Integer.toString(length));
        boolean broken = length > breakAfter && breaks.getAndDecrement() > 0;
        int count = broken ? breakAfter : length;
        sent.add(new ByteRange(start, start + count));
        Mono<Void> body = response.sendHeaders()
                .then()
                .then(response.sendObject(Mono.just(start).map(from -> Unpooled.wrappedBuffer(bytes, from, count)))
                        .then());
        return broken ? body.then(Mono.error(new IOException("broken on purpose"))) : body;
    }
}
