package io.reactivedata.spring;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/** Makes an observation of each run, as a child of its subscriber's. The engine calls it from one thread at a time. */
final class RunObserver implements RunListener {
    private static final String NAME = "reactive.data.run";

    /** The key of {@code ObservationThreadLocalAccessor}, a class that needs a library which may be missing. */
    private static final String CURRENT_OBSERVATION = "micrometer.observation";

    private final ObservationRegistry registry;
    private final Map<Long, Observation> open = new HashMap<>();

    RunObserver(ObservationRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void onStart(RunStats run, ContextView context) {
        Observation observation = Observation.createNotStarted(NAME, registry)
                .parentObservation(context.getOrDefault(CURRENT_OBSERVATION, null))
                .contextualName("run " + run.name())
                .highCardinalityKeyValue("run.id", Long.toString(run.id()))
                .highCardinalityKeyValue("run.name", run.name());
        open.put(run.id(), observation.start());
    }

    @Override
    public void onEnd(RunStats run, @Nullable Throwable error) {
        Observation observation = open.remove(run.id());
        if (observation == null) {
            return;
        }
        if (error != null) {
            observation.error(error);
        }
        observation
                .lowCardinalityKeyValue("status", run.status().name().toLowerCase(Locale.ROOT))
                .highCardinalityKeyValue("rows.read", Long.toString(run.rowsRead()))
                .highCardinalityKeyValue("rows.written", Long.toString(run.rowsWritten()))
                .stop();
    }
}
