package io.reactivedata.internal.lineage;

import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.internal.plan.Plan;
import java.util.List;
import reactor.core.publisher.Mono;

/** The plans of a document, whose sources note what they find when they are opened. One serves one run. */
public final class Pinning {
    private final List<Plan> roots;

    public Pinning(Document document, Registry registry) {
        this.roots = PlanLoader.outputs(document.withoutPins(), registry, Noting::new);
    }

    public List<Plan> roots() {
        return roots;
    }

    /** Returns the plans with what their sources found. */
    public Document pinned() {
        return PlanWriter.write(roots, read -> ((Noting) read.source()).found);
    }

    private static final class Noting implements ForwardingSource {
        private static final long serialVersionUID = 1;

        private final Source source;
        private volatile List<InputVersion> found = List.of();

        Noting(Source source) {
            this.source = source;
        }

        @Override
        public Mono<Table> open(OpenRequest request) {
            return source.open(request).doOnNext(table -> found = table.inputVersions());
        }

        @Override
        public Source source() {
            return source;
        }

        @Override
        public String toString() {
            return source.toString();
        }
    }
}
