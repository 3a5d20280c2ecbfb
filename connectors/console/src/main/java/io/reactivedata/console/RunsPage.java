package io.reactivedata.console;

import io.reactivedata.Engine;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The page of an engine's runs, apart from any server: it turns the path of a GET request into a response. It changes
 * nothing, and asks for no password. It shows paths, filters and errors, so serve it only to those who may see them.
 */
public final class RunsPage {
    private static final Pattern BASE = Pattern.compile("(/(?!\\.+(/|$))[\\w.~-]++)*+/?");
    private static final Pattern RUN = Pattern.compile("api/runs/(\\d{1,18})(/lineage)?");

    private final Engine engine;
    private final String base;

    private RunsPage(Engine engine, String base) {
        this.engine = engine;
        this.base = base;
    }

    /** Returns the page at a path such as {@code /runs}, and has the engine {@link Engine#keepLineage keep lineage}. */
    public static RunsPage of(Engine engine, String path) {
        if (path.isEmpty() || !BASE.matcher(path).matches()) {
            throw new IllegalArgumentException(
                    "Cannot serve the page of runs at '" + path + "': use a plain path such as /runs");
        }
        engine.keepLineage();
        return new RunsPage(engine, path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
    }

    /** Tells whether the path of a request, without its query, is the page's or lies below it. */
    public boolean serves(String path) {
        return path.equals(base) || path.startsWith(base + "/");
    }

    /** Answers a GET request for a path, on a thread that may block. */
    public Mono<PageResponse> respond(String path) {
        return Mono.fromSupplier(() -> responseTo(path)).subscribeOn(Schedulers.boundedElastic());
    }

    private PageResponse responseTo(String path) {
        if (!serves(path)) {
            return PageResponse.notFound();
        } else if (path.equals(base)) {
            // The page's links are relative, and so is this, so that it works under any prefix that a proxy adds.
            return PageResponse.redirect("." + base.substring(Math.max(0, base.lastIndexOf('/'))) + "/");
        }
        String name = path.substring(base.length() + 1);
        Matcher run = RUN.matcher(name);
        if (run.matches()) {
            long id = Long.parseLong(run.group(1));
            return (run.group(2) == null ? run(id) : lineage(id)).orElseGet(PageResponse::notFound);
        }
        return name.equals("api/runs")
                ? PageResponse.json(StatsJson.overview(engine.stats(), engine.runs()))
                : Assets.named(name).orElseGet(PageResponse::notFound);
    }

    private Optional<PageResponse> run(long id) {
        return engine.run(id)
                .map(run -> PageResponse.json(
                        StatsJson.details(run, engine.lineageOf(id).isPresent())));
    }

    private Optional<PageResponse> lineage(long id) {
        return engine.lineageOf(id)
                .map(lineage -> PageResponse.json(lineage.toJson()).savedAs("lineage-" + id + ".json"));
    }
}
