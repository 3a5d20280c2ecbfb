package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

class RunListenerTest extends EngineFixture {
    private static class Recorder implements RunListener {
        final List<String> heard = new CopyOnWriteArrayList<>();

        @Override
        public void onStart(RunStats run, ContextView context) {
            heard.add("start " + run.name() + " for " + context.getOrDefault("user", "nobody"));
        }

        @Override
        public void onEnd(RunStats run, @Nullable Throwable error) {
            heard.add(run.status() + " " + run.rowsRead()
                    + (error == null ? "" : " " + error.getClass().getSimpleName()));
        }
    }

    @Test
    void anEnginesListenerHearsOfEachRunWithItsContextUntilItIsRemoved() {
        Engine engine = engine();
        Recorder recorder = new Recorder();
        Disposable listening = engine.addListener(recorder);
        Waits.list(Dataset.range(7)
                .on(engine)
                .rows()
                .contextWrite(Runs.named("seven"))
                .contextWrite(Context.of("user", "Ada")));
        failureOf(Dataset.range(7).on(engine).select("missing").blocks());
        listening.dispose();
        Waits.get(Dataset.range(1).on(engine).count());
        engine.close();

        assertThat(recorder.heard)
                .containsExactly(
                        "start seven for Ada", "FINISHED 7", "start blocks for nobody", "FAILED 0 SchemaException");
    }

    @Test
    void aSubscribersListenerHearsOfItsOwnRunAloneAndOfItsProgress() {
        Engine engine = engine();
        CountDownLatch progressed = new CountDownLatch(1);
        Recorder recorder = new Recorder() {
            @Override
            public void onProgress(RunStats run) {
                if (run.progress().orElse(0) == 0.5) {
                    progressed.countDown();
                }
            }
        };
        ProbeSource source = ProbeSource.of(2, 10).with((task, id) -> {
            if (task == 1) {
                Waits.pass(progressed);
            }
        });
        Waits.get(Dataset.range(1).on(engine).count());
        Waits.list(Dataset.read(source).on(engine).rows().contextWrite(Runs.listenedToBy(recorder)));

        Waits.until(() -> recorder.heard.equals(List.of("start rows for nobody", "FINISHED 20")));
    }

    @Test
    void aListenerThatHangsOrThrowsHarmsNoRunAndNoOtherListener() {
        Engine engine = engine();
        CompletableFuture<Void> released = new CompletableFuture<>();
        Recorder troubled = new Recorder() {
            @Override
            public void onStart(RunStats run, ContextView context) {
                released.join();
                throw new StackOverflowError("as the test intends");
            }
        };
        Recorder sound = new Recorder();
        engine.addListener(troubled);
        engine.addListener(sound);

        assertThat(ids(Dataset.range(3).on(engine))).containsExactly(0L, 1L, 2L);
        Waits.until(() -> sound.heard.size() == 2);
        released.complete(null);
        Waits.until(() -> troubled.heard.equals(List.of("FINISHED 3")));
    }
}
