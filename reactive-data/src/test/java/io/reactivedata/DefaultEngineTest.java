package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.testing.Waits;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class DefaultEngineTest extends EngineFixture {
    private final Engine builtIn = Engine.defaultEngine();
    private final Engine tens = engine(settings -> settings.blockRows(10));
    private final Engine twenties = engine(settings -> settings.blockRows(20));

    @Test
    void aRunUsesTheDefaultOnlyIfItIsGivenNoEngine() {
        Mono<Long> blocks = Dataset.range(100).blocks().count();
        Disposable claim = tens.makeDefault();
        try {
            assertThat(Waits.get(blocks)).isEqualTo(10);
            assertThat(Waits.get(blocks.contextWrite(Context.of(Engine.class, twenties))))
                    .isEqualTo(5);
        } finally {
            claim.dispose();
        }
        assertThat(Waits.get(blocks)).isEqualTo(1);
    }

    @Test
    void theNewestClaimHoldsInWhateverOrderTheyEnd() {
        Disposable first = tens.makeDefault();
        Disposable second = twenties.makeDefault();
        Disposable third = tens.makeDefault();

        third.dispose();
        assertThat(Engine.defaultEngine()).isSameAs(twenties);
        first.dispose();
        assertThat(Engine.defaultEngine()).isSameAs(twenties);
        second.dispose();
        assertThat(Engine.defaultEngine()).isSameAs(builtIn);
    }

    @Test
    void aTaskHasItsOwnDefaultOnItsThreadAlone() {
        tens.runAsDefault(() -> {
            twenties.runAsDefault(() -> assertThat(Engine.defaultEngine()).isSameAs(twenties));
            assertThat(Engine.defaultEngine()).isSameAs(tens);
            assertThat(CompletableFuture.supplyAsync(Engine::defaultEngine, task -> new Thread(task).start())
                            .join())
                    .isSameAs(builtIn);
        });
        assertThat(Engine.defaultEngine()).isSameAs(builtIn);
    }
}
