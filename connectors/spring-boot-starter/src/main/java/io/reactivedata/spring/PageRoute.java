package io.reactivedata.spring;

import io.reactivedata.console.PageResponse;
import io.reactivedata.console.RunsPage;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Serves the page of runs. It is a route rather than a filter, so that all of the application's filters guard it. */
final class PageRoute {
    private PageRoute() {}

    static RouterFunction<ServerResponse> of(RunsPage page) {
        return RouterFunctions.route(
                request -> request.method().equals(HttpMethod.GET) && page.serves(pathOf(request)),
                request -> page.respond(pathOf(request)).flatMap(PageRoute::send));
    }

    private static String pathOf(ServerRequest request) {
        return request.requestPath().pathWithinApplication().value();
    }

    private static Mono<ServerResponse> send(PageResponse answer) {
        ServerResponse.BodyBuilder response = ServerResponse.status(answer.status());
        answer.headers().forEach(response::header);
        return response.bodyValue(answer.body());
    }
}
