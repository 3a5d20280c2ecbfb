package io.reactivedata.internal.exec;

import io.reactivedata.monitor.RunListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * What a subscriber says of its runs in the Reactor context. Runs that start inside those do not inherit it.
 *
 * @param listeners each makes the channel for one run, given the threads to call it on
 */
public record RunOptions(@Nullable String name, List<Function<Executor, ListenerChannel>> listeners) {
    private static final RunOptions NONE = new RunOptions(null, List.of());

    static RunOptions in(ContextView context) {
        return context.<RunOptions>getOrEmpty(RunOptions.class).orElse(NONE);
    }

    public static Context named(Context context, String name) {
        return context.put(RunOptions.class, new RunOptions(name, in(context).listeners));
    }

    /** Adds a listener, and hands each run's channel to {@code onOpen} as the run starts. */
    public static Context listenedTo(Context context, RunListener listener, Consumer<ListenerChannel> onOpen) {
        RunOptions options = in(context);
        List<Function<Executor, ListenerChannel>> all = new ArrayList<>(options.listeners);
        all.add(threads -> {
            ListenerChannel channel = new ListenerChannel(listener, threads);
            onOpen.accept(channel);
            return channel;
        });
        return context.put(RunOptions.class, new RunOptions(options.name, List.copyOf(all)));
    }
}
