package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.exec.ListenerChannel;
import io.reactivedata.internal.exec.RunOptions;
import io.reactivedata.monitor.RunListener;
import java.util.function.UnaryOperator;
import reactor.util.context.Context;

/**
 * Names the runs of one subscriber, and listens to them, through the Reactor context:
 *
 * <pre>{@code job.execute().contextWrite(Runs.named("nightly")).contextWrite(Runs.listenedToBy(listener))}</pre>
 *
 * <p>Neither reaches a run that a function starts inside those.
 */
public final class Runs {
    private Runs() {}

    /** Gives runs the name by which {@link Engine#latestRun} finds them. Of two names, the one nearer the run wins. */
    public static UnaryOperator<Context> named(String name) {
        requireNonNull(name, "name");
        return context -> RunOptions.named(context, name);
    }

    /** Tells a listener of these runs only. */
    public static UnaryOperator<Context> listenedToBy(RunListener listener) {
        requireNonNull(listener, "listener");
        return context -> RunOptions.listenedTo(context, new ListenerChannel(listener));
    }
}
