package io.reactivedata.benchmarks.load;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Clients leave in every format and at several points, by a close or a reset. The server's allocator must have no pool. */
record Aborts(Server server, Findings findings) {
    private static final List<Integer> BYTES_BEFORE_LEAVING = List.of(0, 1, 1, 20_000, 200_000);
    private static final int AT_ONCE = 16;

    /** Each format, point and way of leaving once, so that lazy parts of the server are there before it is measured. */
    private static final int WARM_UP = 40;

    /** Far less than one block for each abort. It is for the history of runs, and for what the JVM loads meanwhile. */
    private static final long HEAP_SLACK = 8 << 20;

    void run(int aborts) throws IOException, InterruptedException {
        abort(WARM_UP);
        Held before = server.settled(Held::isIdle);
        abort(aborts);
        Held after = server.settled(
                held -> held.isIdle() && held.descriptors() <= before.descriptors() && held.netty() <= before.netty());

        String title = "After " + Findings.count(aborts) + " aborted downloads: ";
        findings.require(
                after.isIdle(),
                title + "runs, budget and spill",
                after.runs() + ", " + after.budget() + ", " + after.spill());
        findings.require(
                after.descriptors() <= before.descriptors(),
                title + "open files and sockets",
                change(before, after, Held::descriptors));
        findings.require(
                after.netty() <= before.netty(),
                title + "bytes in Netty's buffers",
                change(before, after, Held::netty));
        findings.require(
                after.heap() <= before.heap() + HEAP_SLACK,
                title + "live heap",
                change(before, after, held -> Findings.megabytes(held.heap())));
    }

    private static String change(Held before, Held after, Function<Held, Object> figure) {
        return figure.apply(after) + ", and " + figure.apply(before) + " before";
    }

    private void abort(int clients) {
        Flux.range(0, clients)
                .flatMap(
                        client -> Mono.fromCallable(() -> leave(client)).subscribeOn(Schedulers.boundedElastic()),
                        AT_ONCE)
                .blockLast();
    }

    private int leave(int client) throws IOException {
        ExportFormat[] formats = ExportFormat.values();
        try (Socket socket = server.beginExport(formats[client % formats.length])) {
            socket.setSoLinger(client / formats.length % 2 == 0, 0);
            socket.getInputStream().skipNBytes(BYTES_BEFORE_LEAVING.get(client % BYTES_BEFORE_LEAVING.size()));
        }
        return client;
    }
}
