package io.reactivedata.internal.exec;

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
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Opens a plan's sources, checks and optimizes it, and has the sources cut their tasks. It runs no function or write. */
record Planner(Scope scope, Workers threads, EngineSettings settings) {
    Mono<Graph> resolve(List<Plan> roots) {
        return onPlanner(() -> {
            List<Chain> chains = Chain.cut(roots);
            return byPlace(chains, this::open).map(tables -> Resolver.resolve(chains, tables));
        });
    }

    Mono<RunPlan> plan(List<Plan> roots) {
        return resolve(roots).flatMap(resolved -> {
            Graph graph = settings.optimizes() ? resolved.optimized() : resolved;
            return byPlace(graph.pipelines(), this::scan).map(pieces -> new RunPlan(graph, pieces, settings));
        });
    }

    private Mono<Table> open(Chain chain) {
        if (!(chain.head() instanceof Plan.Read read)) {
            return Mono.empty();
        }
        OpenRequest request = new OpenRequest(
                OpenHints.filters(chain),
                OpenHints.expectedTypes(chain),
                chain.headRejects() != null,
                scope.scheduler());
        return ask(read.source(), () -> read.source().open(request));
    }

    private Mono<List<Piece>> scan(Pipeline pipeline) {
        Scan scan = pipeline.scan();
        if (scan == null) {
            return Mono.empty();
        }
        int parallelism = scan.countsOnly() ? 0 : scan.read().parallelism();
        return ask(
                scan.read().source(),
                () -> scan.table().scan(scan.request()).map(tasks -> Piece.cut(tasks, parallelism)));
    }

    private <T> Mono<T> ask(Source source, Supplier<Mono<T>> question) {
        Mono<T> answer = onPlanner(question);
        return (source.isRepeatable() ? settings.retries().around(answer) : answer)
                .onErrorMap(error -> Reading.failure(source, error));
    }

    private <T> Mono<T> onPlanner(Supplier<Mono<T>> work) {
        return Flux.defer(() -> scope.confine(new Strand(threads, scope::fail), Mono.defer(work)))
                .single();
    }

    /** Returns the answers for the items that have one, by the item's place in the list. */
    private static <I, T> Mono<Map<Integer, T>> byPlace(List<I> items, Function<I, Mono<T>> question) {
        return Flux.range(0, items.size())
                .concatMap(place -> question.apply(items.get(place)).map(answer -> Map.entry(place, answer)), 0)
                .collectMap(Map.Entry::getKey, Map.Entry::getValue);
    }
}
