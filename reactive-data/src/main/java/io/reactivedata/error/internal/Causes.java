package io.reactivedata.error.internal;

import io.reactivedata.error.FunctionException;
import io.reactivedata.error.TransientException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Looks behind a failure. */
public final class Causes {
    /** Causes may form a loop. */
    private static final int MOST = 20;

    private static final List<Class<? extends Exception>> TRANSIENT = List.of(
            TransientException.class,
            SocketException.class,
            SocketTimeoutException.class,
            UnknownHostException.class,
            TimeoutException.class);

    private Causes() {}

    /** Returns a failure and its causes, outermost first. */
    public static Stream<Throwable> of(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(MOST);
    }

    /** Leaves out what a user's function threw, which says nothing of the run around it. */
    public static Stream<Throwable> outsideFunctions(Throwable error) {
        return of(error).takeWhile(cause -> !(cause instanceof FunctionException));
    }

    /** Words a failure for a message. A full heap comes with its remedy, since the code that met it is seldom to blame. */
    public static String describe(Throwable error) {
        return isFullHeap(error)
                ? error + ". Give the JVM more heap with -Xmx, or lower the engine's memoryBudget, threads or blockRows"
                : error.toString();
    }

    /** The JVM throws the same error when it runs out of threads, metaspace or direct memory. */
    private static boolean isFullHeap(Throwable error) {
        return error instanceof OutOfMemoryError
                && Stream.of("Java heap space", "GC overhead limit")
                        .anyMatch(String.valueOf(error.getMessage())::startsWith);
    }

    /** Tells whether a failure may pass. */
    public static boolean isTransient(Throwable error) {
        return outsideFunctions(error).anyMatch(cause -> TRANSIENT.stream().anyMatch(type -> type.isInstance(cause)));
    }

    /** Returns the longest pause that a failure or one of its causes asks for. */
    public static Duration retryAfter(Throwable error) {
        return of(error)
                .map(cause -> cause instanceof TransientException busy ? busy.retryAfter() : Duration.ZERO)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }
}
