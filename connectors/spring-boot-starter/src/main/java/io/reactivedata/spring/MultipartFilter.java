package io.reactivedata.spring;

import io.reactivedata.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.DecodingException;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.codec.multipart.DefaultPartHttpMessageReader;
import org.springframework.http.codec.multipart.Part;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.ServerWebExchangeDecorator;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Stores the parts of a form for a handler that takes a dataset. Left to itself, Spring stores them with no limit (in
 * Boot 3) or one of a megabyte (in Boot 4), and leaves their files behind if the client goes.
 */
final class MultipartFilter implements WebFilter {
    /** Small parts stay in memory. */
    private static final int MOST_PARTS = 50;

    private final DefaultPartHttpMessageReader reader = new DefaultPartHttpMessageReader();
    private final SizeLimit limit;

    MultipartFilter(SizeLimit limit, @Nullable Path folder) throws IOException {
        this.limit = limit;
        reader.setMaxParts(MOST_PARTS);
        reader.setMaxDiskUsagePerPart(limit.most().toBytes());
        if (folder != null) {
            reader.setFileStorageDirectory(folder);
        }
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        String type = exchange.getRequest().getHeaders().getFirst(HttpHeaders.CONTENT_TYPE);
        if (!StringUtils.startsWithIgnoreCase(type, "multipart/")) {
            return chain.filter(exchange);
        }
        Form form = new Form(exchange);
        return chain.filter(form).doFinally(signal -> form.end());
    }

    private Flux<Part> read(ServerHttpRequest request) {
        Flux<DataBuffer> body = limit.bodyOf(request);
        ServerHttpRequest limited = new ServerHttpRequestDecorator(request) {
            @Override
            public Flux<DataBuffer> getBody() {
                return body;
            }
        };
        return reader.read(ResolvableType.forClass(Part.class), limited, Map.of())
                .onErrorMap(DecodingException.class, UploadRefusedException::badForm)
                .onErrorMap(DataBufferLimitException.class, UploadRefusedException::badForm);
    }

    private final class Form extends ServerWebExchangeDecorator {
        private final Queue<Part> stored = new ConcurrentLinkedQueue<>();
        private final Mono<MultiValueMap<String, Part>> parts;
        private volatile boolean ended;

        Form(ServerWebExchange exchange) {
            super(exchange);
            // The handler is not known until the filters have run.
            parts = Mono.defer(() -> handlerTakesDataset() ? store() : exchange.getMultipartData())
                    .cache();
        }

        @Override
        public Mono<MultiValueMap<String, Part>> getMultipartData() {
            return parts;
        }

        private boolean handlerTakesDataset() {
            return getAttributes().get(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) instanceof HandlerMethod handler
                    && Stream.of(handler.getMethodParameters())
                            .map(ResolvableType::forMethodParameter)
                            .anyMatch(type -> type.toClass() == Dataset.class
                                    || type.getGeneric().toClass() == Dataset.class);
        }

        private Mono<MultiValueMap<String, Part>> store() {
            return read(getRequest())
                    .doOnNext(this::keep)
                    .collect(LinkedMultiValueMap::new, (all, part) -> all.add(part.name(), part));
        }

        private void keep(Part part) {
            stored.add(part);
            if (ended) {
                end();
            }
        }

        void end() {
            ended = true;
            for (Part part; (part = stored.poll()) != null; ) {
                part.delete().onErrorComplete().subscribe();
            }
        }
    }
}
