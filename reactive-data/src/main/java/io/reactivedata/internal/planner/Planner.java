package io.reactivedata.internal.planner;

import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.internal.plan.Chain;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.OpenHints;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Resolver;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.read.Reading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Opens a plan's sources, checks and optimizes it, and has the sources cut their tasks. It runs no function or write. */
public record Planner(Scope scope, Workers threads, EngineSettings settings) {
    /** Opens the source at a place in a plan. */
    public interface Opener {
        Opener PLAIN = (place, source, request) -> source.open(request);

        Mono<Table> open(int place, Source source, OpenRequest request);
    }

    public Mono<Graph> resolve(List<Plan> roots) {
        return resolve(roots, Opener.PLAIN, newStrand());
    }

    public Mono<RunPlan> plan(List<Plan> roots) {
        return plan(roots, Opener.PLAIN);
    }

    private Mono<Graph> resolve(List<Plan> roots, Opener opener, Strand strand) {
        return on(strand, () -> {
            List<Chain> chains = Chain.cut(roots);
            return byPlace(chains.size(), place -> open(place, chains.get(place), opener, strand))
                    .map(tables -> Resolver.resolve(chains, tables));
        });
    }

    public Mono<RunPlan> plan(List<Plan> roots, Opener opener) {
        Strand strand = newStrand();
        return resolve(roots, opener, strand).flatMap(resolved -> {
            Graph graph = settings.optimizes() ? resolved.optimized() : resolved;
            return byPlace(
                            graph.pipelines().size(),
                            place -> scan(graph.pipelines().get(place), strand))
                    .map(pieces -> new RunPlan(graph, pieces, settings));
        });
    }

    private Mono<Table> open(int place, Chain chain, Opener opener, Strand strand) {
        if (!(chain.head() instanceof Plan.Read read)) {
            return Mono.empty();
        }
        OpenRequest request = new OpenRequest(
                OpenHints.filters(chain),
                OpenHints.expectedTypes(chain),
                OpenHints.expectedColumns(chain),
                chain.headRejects() != null,
                scope.scheduler(),
                Optional.empty());
        return ask(strand, read.source(), () -> opener.open(place, read.source(), request));
    }

    private Mono<List<Piece>> scan(Pipeline pipeline, Strand strand) {
        Scan scan = pipeline.scan();
        if (scan == null) {
            return Mono.empty();
        }
        int parallelism = scan.countsOnly() ? 0 : scan.read().parallelism();
        return ask(
                strand,
                scan.read().source(),
                () -> scan.table().scan(scan.request()).map(tasks -> Piece.cut(tasks, parallelism)));
    }

    private <T> Mono<T> ask(Strand strand, Source source, Supplier<Mono<T>> question) {
        Mono<T> answer = on(strand, question);
        return (source.isRepeatable() ? settings.retries().around(answer) : answer)
                .onErrorMap(error -> Reading.failure(source, error));
    }

    /** One strand takes all steps of a planning, since waking a thread for each would outweigh a small plan. */
    private Strand newStrand() {
        return new Strand(threads, scope::fail);
    }

    private <T> Mono<T> on(Strand strand, Supplier<Mono<T>> work) {
        return scope.confine(strand, Mono.defer(work)).single();
    }

    /** Returns the answers for the places that have one. */
    private static <T> Mono<Map<Integer, T>> byPlace(int places, IntFunction<Mono<T>> question) {
        return Flux.range(0, places)
                .concatMap(place -> question.apply(place).map(answer -> Map.entry(place, answer)), 0)
                .collectMap(Map.Entry::getKey, Map.Entry::getValue);
    }
}
