package io.reactivedata.spring;

import io.reactivedata.Engine;
import io.reactivedata.monitor.EngineStats;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/** The Actuator endpoint {@code runs}. */
@Endpoint(id = "runs")
final class RunsEndpoint {
    private final Engine engine;

    RunsEndpoint(Engine engine) {
        this.engine = engine;
    }

    @ReadOperation
    Overview runs() {
        return new Overview(
                engine.stats(), engine.runs().stream().map(Summary::of).toList());
    }

    @ReadOperation
    @Nullable
    RunStats run(@Selector long id) {
        return engine.run(id).orElse(null);
    }

    record Overview(EngineStats engine, List<Summary> runs) {}

    record Summary(
            long id,
            String name,
            RunStatus status,
            Instant started,
            Duration elapsed,
            long rowsRead,
            long rowsWritten,
            Optional<String> failure) {
        static Summary of(RunStats run) {
            return new Summary(
                    run.id(),
                    run.name(),
                    run.status(),
                    run.started(),
                    run.elapsed(),
                    run.rowsRead(),
                    run.rowsWritten(),
                    run.failure());
        }
    }
}
