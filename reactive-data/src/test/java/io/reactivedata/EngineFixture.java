package io.reactivedata;

import io.reactivedata.block.Row;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Gives tests engines, and checks after each that its runs have returned all they held. */
abstract class EngineFixture {
    private final List<Engine> engines = new ArrayList<>();

    Engine engine(UnaryOperator<Engine.Builder> settings) {
        Engine engine = settings.apply(Engine.builder().threads(4)).build();
        engines.add(engine);
        return engine;
    }

    Engine engine() {
        return engine(settings -> settings.blockRows(10));
    }

    Dataset<Row> read(ProbeSource source) {
        return Dataset.read(source).on(engine());
    }

    static List<Long> ids(Dataset<Row> dataset) {
        return Waits.list(dataset.rows().map(row -> row.getLong("id")));
    }

    static Throwable failureOf(Publisher<?> run) {
        return Waits.get(Flux.from(run)
                .then(Mono.<Throwable>empty())
                .onErrorResume(Mono::just)
                .single());
    }

    @AfterEach
    void enginesHoldNothing() {
        for (Engine engine : engines) {
            Waits.until(() -> engine.usedMemory() == 0 && engine.usedSpill() == 0);
            engine.close(Duration.ZERO);
        }
    }
}
