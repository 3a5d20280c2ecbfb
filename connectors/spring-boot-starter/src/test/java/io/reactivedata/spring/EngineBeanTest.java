package io.reactivedata.spring;

import static io.reactivedata.spring.ServerFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.monitor.EngineStats;
import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.context.event.BeforeTestMethodEvent;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class EngineBeanTest {
    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    ReactiveDataAutoConfiguration.class,
                    ReactiveDataWebAutoConfiguration.class,
                    ReactiveDataMonitorAutoConfiguration.class,
                    TaskSchedulingAutoConfiguration.class));

    private ApplicationContextRunner withBlockRows(int rows) {
        return application.withPropertyValues("reactive-data.block-rows=" + rows);
    }

    /** Tells engines apart, by a run that is given none. */
    private static Mono<Integer> blockRows() {
        return Dataset.range(100).blocks().map(block -> block.rowCount()).reduce(Math::max);
    }

    @Test
    void theseTestsRunOnTheBootThatTheBuildNames() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("boot.version"));
    }

    @Test
    void propertiesSetTheEngine() {
        application
                .withPropertyValues(
                        "reactive-data.threads=3",
                        "reactive-data.memory-budget=10MB",
                        "reactive-data.spill-limit=1GB",
                        "reactive-data.spill-folder=target/spill",
                        "reactive-data.history=1")
                .run(context -> {
                    Engine engine = context.getBean(Engine.class);
                    blockRows().repeat(2).blockLast();

                    assertThat(engine.stats()).isEqualTo(new EngineStats(3, 0, 0, 10 << 20, 0, 1 << 30, 0, List.of()));
                    assertThat(engine.runs()).hasSize(1);
                });
    }

    @Test
    void aBadPropertyStopsTheStart() {
        application
                .withPropertyValues("reactive-data.threads=0")
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("0 threads"));
    }

    @Test
    void everyPropertyIsDescribedForEditors() throws IOException {
        String file = "META-INF/spring-configuration-metadata.json";
        for (var url : Collections.list(getClass().getClassLoader().getResources(file))) {
            try (InputStream in = url.openStream()) {
                JsonNode properties = JsonMapper.shared().readTree(in).path("properties");
                if (properties.findValuesAsString("name").contains("reactive-data.memory-budget")) {
                    assertThat(properties).allMatch(property -> property.has("description"));
                    return;
                }
            }
        }
        throw new AssertionError("There is no metadata");
    }

    @Test
    void anApplicationsOwnEngineTakesItsPlace() {
        application
                .withBean(Engine.class, () -> Engine.builder().blockRows(7).build())
                .run(context -> assertThat(blockRows().block()).isEqualTo(7));
    }

    @Test
    void itNeedsNeitherActuatorNorMicrometer() {
        application
                .withClassLoader(new FilteredClassLoader("org.springframework.boot.actuate", "io.micrometer.core"))
                .run(context -> assertThat(context).hasSingleBean(Engine.class).doesNotHaveBean(RunMetrics.class));
    }

    @Test
    void listenerBeansHearOfRuns() {
        List<Long> rows = new CopyOnWriteArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void onEnd(RunStats run, Throwable error) {
                rows.add(run.rowsRead());
            }
        };
        application.withBean(RunListener.class, () -> listener).run(context -> {
            blockRows().block();
            eventually(() -> assertThat(rows).containsExactly(100L));
        });
    }

    static class Loader {
        final List<Integer> seen = new CopyOnWriteArrayList<>();

        @PostConstruct
        @PreDestroy
        void run() {
            seen.add(blockRows().block());
        }
    }

    @Test
    void beansUseItFromTheirCreationToTheirDestructionAndThenTheDefaultIsBack() {
        Engine before = Engine.defaultEngine();
        Loader loader = new Loader();

        withBlockRows(7)
                .withBean(Loader.class, () -> loader)
                .run(context -> assertThat(context).hasNotFailed());

        assertThat(loader.seen).containsExactly(7, 7);
        assertThat(Engine.defaultEngine()).isSameAs(before);
    }

    @Test
    void aFailedStartRestoresTheDefault() {
        Engine before = Engine.defaultEngine();

        application
                .withBean(Loader.class, () -> {
                    throw new IllegalStateException();
                })
                .run(context -> assertThat(context).hasFailed());

        assertThat(Engine.defaultEngine()).isSameAs(before);
    }

    @EnableScheduling
    static class Nightly {
        final BlockingQueue<Integer> seen = new LinkedBlockingQueue<>();

        @Scheduled(fixedDelay = 10)
        Mono<Void> run() {
            return blockRows().doOnNext(seen::add).then();
        }
    }

    @Test
    void aScheduledJobStaysOnItsEngineWhileANewerContextIsTheDefault() {
        withBlockRows(7).withBean(Nightly.class).run(older -> {
            withBlockRows(9).run(newer -> {
                BlockingQueue<Integer> seen = older.getBean(Nightly.class).seen;
                seen.clear();

                assertThat(blockRows().block()).isEqualTo(9);
                assertThat(List.of(seen.take(), seen.take(), seen.take())).containsOnly(7);
            });
            assertThat(blockRows().block()).isEqualTo(7);
        });
    }

    @Test
    void aTestThatReturnsToAnOlderContextGetsItsEngine() {
        withBlockRows(7)
                .run(older -> withBlockRows(9).run(newer -> {
                    older.publishEvent(new BeforeTestMethodEvent(new TestContextManager(getClass()).getTestContext()));

                    assertThat(blockRows().block()).isEqualTo(7);
                }));
    }

    /** Lets a run end once the shutdown has begun, and notes whether it had ended when the beans were destroyed. */
    static class Pool implements SmartLifecycle {
        final Sinks.Empty<Void> stopping = Sinks.empty();
        final Engine engine;
        int runsAtDestruction = -1;

        Pool(Engine engine) {
            this.engine = engine;
        }

        @Override
        public void start() {}

        @Override
        public void stop() {
            stopping.tryEmitEmpty().orThrow();
        }

        @Override
        public boolean isRunning() {
            return true;
        }

        @PreDestroy
        void destroy() {
            runsAtDestruction = engine.stats().activeRuns();
        }
    }

    @Test
    void closingLetsRunsEndBeforeBeansAreDestroyed() {
        application.withBean(Pool.class).run(context -> {
            Pool pool = context.getBean(Pool.class);
            Flux<Integer> late = pool.stopping.asMono().thenMany(Flux.range(0, 100_000));
            CompletableFuture<Long> count =
                    Dataset.from(Integer.class, late).count().toFuture();

            context.close();

            assertThat(count.get()).isEqualTo(100_000);
            assertThat(pool.runsAtDestruction).isZero();
        });
    }

    @Test
    void closingFailsTheRunsThatOutlastTheTimeout() {
        application.withPropertyValues("reactive-data.shutdown-timeout=50ms").run(context -> {
            CompletableFuture<Long> endless =
                    Dataset.from(Integer.class, Flux.<Integer>never()).count().toFuture();

            context.close();

            assertThat(endless.handle((count, error) -> error).get()).hasMessageContaining("closed");
        });
    }
}
