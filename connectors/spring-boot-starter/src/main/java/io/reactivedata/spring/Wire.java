package io.reactivedata.spring;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.ByteBuffer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerResponse;

/** What a long response needs of the channel beneath it. */
final class Wire {
    /** Enough that the run and the event loop do not wait for each other at every buffer. */
    private static final int BUFFERS_AHEAD = 4;

    private Wire() {}

    /** Passes buffers on only while the channel takes them. Reactor Netty would queue 128 for a client that has stalled. */
    static Flux<ByteBuffer> paced(Flux<ByteBuffer> document, HttpServerResponse response) {
        return Mono.<Channel>create(sink -> response.withConnection(connection -> sink.success(connection.channel())))
                .flatMapMany(channel -> document.publishOn(new EventLoopScheduler(channel.eventLoop()), BUFFERS_AHEAD)
                        .concatMap(buffer -> writable(channel).thenReturn(buffer), 0));
    }

    private static Mono<Void> writable(Channel channel) {
        return channel.isWritable()
                ? Mono.empty()
                : Mono.create(sink -> channel.pipeline().addFirst(new Drained(sink)));
    }

    /** Closes the connection, or the stream of HTTP/2, so that the client knows the body to be cut off. */
    static void cut(HttpServerResponse response) {
        response.withConnection(connection -> cut(connection, response.version()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A channel that fails to close is broken too.
    private static void cut(Connection connection, HttpVersion version) {
        Channel channel = connection.channel();
        if (version.equals(HttpVersion.HTTP_1_0) && channel.isActive()) {
            // There a plain close is the end of the body, and only a reset is not.
            channel.config().setOption(ChannelOption.SO_LINGER, 0);
        }
        channel.flush().close();
    }

    /** Waits for one channel. If that closes instead, Reactor Netty cancels the response. */
    private static final class Drained extends ChannelInboundHandlerAdapter {
        private final MonoSink<Void> sink;

        Drained(MonoSink<Void> sink) {
            this.sink = sink;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            check(context);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.fireChannelWritabilityChanged();
            check(context);
        }

        private void check(ChannelHandlerContext context) {
            if (context.channel().isWritable() && !context.isRemoved()) {
                context.pipeline().remove(this);
                sink.success();
            }
        }
    }
}
