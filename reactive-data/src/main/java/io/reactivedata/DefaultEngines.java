package io.reactivedata;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;

/** The engines that stand in for the built-in default. They may be withdrawn in any order. */
final class DefaultEngines {
    private static final List<Claim> NEWEST_FIRST = new CopyOnWriteArrayList<>();
    private static final ThreadLocal<@Nullable Engine> OF_THREAD = new ThreadLocal<>();

    private DefaultEngines() {}

    static Optional<Engine> current() {
        return Optional.ofNullable(OF_THREAD.get())
                .or(() -> NEWEST_FIRST.stream().findFirst().map(claim -> claim.engine));
    }

    static Disposable add(Engine engine) {
        Claim claim = new Claim(engine);
        NEWEST_FIRST.add(0, claim);
        return claim;
    }

    static void during(Engine engine, Runnable task) {
        Engine outer = OF_THREAD.get();
        OF_THREAD.set(engine);
        try {
            task.run();
        } finally {
            OF_THREAD.set(outer);
        }
    }

    private static final class Claim implements Disposable {
        private final Engine engine;

        Claim(Engine engine) {
            this.engine = engine;
        }

        @Override
        public void dispose() {
            NEWEST_FIRST.remove(this);
        }

        @Override
        public boolean isDisposed() {
            return !NEWEST_FIRST.contains(this);
        }
    }
}
