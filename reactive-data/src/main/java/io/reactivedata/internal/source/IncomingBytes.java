package io.reactivedata.internal.source;

import io.reactivedata.connector.RunScope;
import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.internal.Causes;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * A publisher of bytes as a stream, for a worker to read. It subscribes at the first read, and asks for little more
 * than has been read. Only the publisher's completion ends it: after an error or a close, every read fails.
 */
final class IncomingBytes extends InputStream {
    private static final int READ_AHEAD_BYTES = 256 << 10;

    private final String name;
    private final Publisher<ByteBuffer> publisher;
    private final Receiver receiver = new Receiver();
    private final AtomicBoolean subscribed = new AtomicBoolean();

    // These belong to the monitor, which nobody holds for longer than a copy.
    private final Queue<ByteBuffer> arrived = new ArrayDeque<>();
    private long unread;
    private boolean asked = true;
    private boolean complete;
    private boolean closed;
    private @Nullable Throwable error;
    private Sinks.@Nullable Empty<Void> arrival;

    IncomingBytes(String name, Publisher<ByteBuffer> publisher) {
        this.name = name;
        this.publisher = publisher;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (!subscribed.getAndSet(true)) {
            // Subscribing within the wait gives the publisher the context of the run.
            RunScope.current().await(Mono.deferContextual(receiver::subscribe));
        }
        int count;
        while ((count = take(into, offset, length)) == 0) {
            RunScope.current().await(nextArrival());
        }
        askForMore();
        return count;
    }

    private synchronized int take(byte[] into, int offset, int length) {
        DataException failure = failure();
        if (failure != null) {
            throw failure;
        }
        ByteBuffer first = arrived.peek();
        if (first == null) {
            return complete ? -1 : 0;
        }
        int count = Math.min(length, first.remaining());
        first.get(into, offset, count);
        unread -= count;
        if (!first.hasRemaining()) {
            arrived.remove();
        }
        return count;
    }

    private synchronized Mono<Void> nextArrival() {
        if (unread > 0 || complete || closed || error != null) {
            return Mono.empty();
        }
        arrival = Sinks.empty();
        return arrival.asMono();
    }

    /** Returns why the stream cannot be read to its end, if it cannot. The bytes are not to blame for that. */
    synchronized @Nullable DataException failure() {
        if (error != null) {
            return new ReadException("Cannot read " + name + " to its end: " + Causes.describe(error), error);
        }
        return closed && !complete ? new ReadException("Cannot read " + name + ": it has been closed") : null;
    }

    private void askForMore() {
        boolean asks;
        synchronized (this) {
            asks = !asked && unread < READ_AHEAD_BYTES;
            asked |= asks;
        }
        if (asks) {
            receiver.request(1);
        }
    }

    @Override
    public void close() {
        subscribed.set(true);
        update(() -> {
            closed = true;
            complete &= arrived.isEmpty();
            arrived.clear();
        });
        receiver.cancel();
    }

    private void update(Runnable change) {
        Sinks.Empty<Void> waiting;
        synchronized (this) {
            if (!closed) {
                change.run();
            }
            waiting = arrival;
            arrival = null;
        }
        if (waiting != null) {
            Sinks.EmitResult unused = waiting.tryEmitEmpty();
        }
    }

    private final class Receiver extends BaseSubscriber<ByteBuffer> {
        private volatile Context context = Context.empty();

        Mono<Void> subscribe(ContextView readers) {
            context = Context.of(readers);
            Flux.from(publisher).subscribe(this);
            return Mono.empty();
        }

        @Override
        public Context currentContext() {
            return context;
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            request(1);
        }

        @Override
        protected void hookOnNext(ByteBuffer lent) {
            ByteBuffer copy =
                    ByteBuffer.allocate(lent.remaining()).put(lent.duplicate()).flip();
            update(() -> {
                asked = false;
                unread += copy.remaining();
                if (copy.hasRemaining()) {
                    arrived.add(copy);
                }
            });
            askForMore();
        }

        @Override
        protected void hookOnError(Throwable cause) {
            update(() -> error = cause);
        }

        @Override
        protected void hookOnComplete() {
            update(() -> complete = true);
        }
    }
}
