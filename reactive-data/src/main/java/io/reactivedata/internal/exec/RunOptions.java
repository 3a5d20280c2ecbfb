package io.reactivedata.internal.exec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * What a subscriber says of its runs in the Reactor context. Runs that start inside those do not inherit it.
 */
public record RunOptions(@Nullable String name, List<ListenerChannel> listeners) {
    private static final RunOptions NONE = new RunOptions(null, List.of());

    static RunOptions in(ContextView context) {
        return context.<RunOptions>getOrEmpty(RunOptions.class).orElse(NONE);
    }

    public static Context named(Context context, String name) {
        return context.put(RunOptions.class, new RunOptions(name, in(context).listeners));
    }

    public static Context listenedTo(Context context, ListenerChannel listener) {
        RunOptions options = in(context);
        List<ListenerChannel> all =
                Stream.concat(options.listeners.stream(), Stream.of(listener)).toList();
        return context.put(RunOptions.class, new RunOptions(options.name, all));
    }
}
