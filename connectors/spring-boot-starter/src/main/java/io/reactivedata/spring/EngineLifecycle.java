package io.reactivedata.spring;

import io.reactivedata.Engine;
import java.time.Duration;
import org.springframework.beans.factory.BeanFactoryInitializer;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;

/**
 * Keeps a context's engine the default from before its first bean is made until after its last is destroyed, and lets
 * the runs end while the beans that they use are still there.
 */
final class EngineLifecycle
        implements BeanFactoryInitializer<ListableBeanFactory>,
                ApplicationListener<ApplicationEvent>,
                SmartLifecycle,
                DisposableBean {
    /** Stops after the web server and the schedulers, and before the clients and pools, which use phase 0 and below. */
    private static final int PHASE = 1;

    private static final Duration POLL = Duration.ofMillis(20);

    /** Named, because spring-test is not there in production. */
    private static final String TEST_EVENTS = "org.springframework.test.context.event.";

    private final Engine engine;
    private final Duration shutdownTimeout;
    private final ApplicationContext context;
    private final Disposable.Swap claim = Disposables.swap();
    private volatile boolean running;
    private volatile boolean closing;

    EngineLifecycle(Engine engine, Duration shutdownTimeout, ApplicationContext context) {
        this.engine = engine;
        this.shutdownTimeout = shutdownTimeout;
        this.context = context;
    }

    @Override
    public void initialize(ListableBeanFactory beans) {
        becomeDefault();
    }

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (event instanceof ContextClosedEvent closed && closed.getApplicationContext() == context) {
            closing = true;
        } else if (event.getClass().getName().startsWith(TEST_EVENTS)) {
            // Tests keep many contexts open, and return to older ones.
            becomeDefault();
        }
    }

    private void becomeDefault() {
        claim.update(engine.makeDefault());
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        if (closing) {
            awaitRuns();
        }
    }

    /** The engine stays open meanwhile, since a job may be made of several runs, and beans may flush as they end. */
    private void awaitRuns() {
        Flux.interval(Duration.ZERO, POLL)
                .takeWhile(tick -> engine.stats().activeRuns() > 0)
                .take(shutdownTimeout)
                .blockLast();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public void destroy() {
        claim.dispose();
    }
}
