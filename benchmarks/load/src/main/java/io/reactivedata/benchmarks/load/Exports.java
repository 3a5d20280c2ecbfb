package io.reactivedata.benchmarks.load;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;

/**
 * Many clients export the whole input at once, while others have stalled. DuckDB compares one download with the input,
 * value by value, and every other must have the same length and checksum.
 */
record Exports(Server server, ExportFormat format, Findings findings) {
    void run(Path input, int clients, int stalled, Path scratch) throws Exception {
        Receipt alone = downloadAndCompare(input, scratch);
        List<Socket> idlers = new ArrayList<>();
        try {
            stall(stalled, idlers);
            race(clients, alone.content());
            findings.add(
                    "Stalled clients whose runs are still open", server.held().runs() + " of " + stalled);
        } finally {
            for (Socket idler : idlers) {
                idler.close();
            }
        }
        Held after = server.settled(Held::isIdle);
        findings.require(
                after.isIdle(),
                "Runs, budget and spill afterwards",
                after.runs() + ", " + after.budget() + ", " + after.spill());
        findings.add("Most heap after a collection", server.peakHeapMegabytes() + " MB");
    }

    private Receipt downloadAndCompare(Path input, Path scratch) throws IOException, SQLException {
        Path copy = scratch.resolve("export." + format.name().toLowerCase(Locale.ROOT));
        Receipt receipt = new Receipt();
        try (InputStream body = server.open("/export", format.mediaType);
                OutputStream file = Files.newOutputStream(copy)) {
            byte[] buffer = new byte[1 << 16];
            for (int count; (count = body.read(buffer)) > 0; ) {
                file.write(buffer, 0, count);
                receipt.add(ByteBuffer.wrap(buffer, 0, count));
            }
        }
        Oracle.Digest expected = Oracle.ofAllValues(input);
        findings.require(
                Oracle.ofAllValues(copy).equals(expected),
                "One export as " + format + ", equal to the input",
                Findings.count(expected.rows()) + " rows, " + Findings.megabytes(Files.size(copy)));
        Files.delete(copy);
        findings.add("First byte, alone and warm", Times.text(firstByteAlone()));
        return receipt;
    }

    private long firstByteAlone() throws IOException {
        long start = System.nanoTime();
        try (Socket client = server.beginExport(format)) {
            client.getInputStream().skipNBytes(1);
            return System.nanoTime() - start;
        }
    }

    private void stall(int clients, List<Socket> idlers) throws IOException {
        for (int client = 0; client < clients; client++) {
            idlers.add(server.beginExport(format));
        }
        for (Socket idler : idlers) {
            idler.getInputStream().skipNBytes(1);
        }
    }

    private void race(int clients, Receipt.Content expected) throws IOException {
        LoopResources loop = LoopResources.create("clients", 1, true);
        HttpClient http = HttpClient.newConnection()
                .runOn(loop)
                .disableRetry(true)
                .headers(headers -> headers.set("Accept", format.mediaType));
        http.warmup().block();
        Pinger pinger = new Pinger(server);
        long start = System.nanoTime();
        List<Receipt> receipts = requireNonNull(Flux.range(0, clients)
                .flatMap(client -> download(http), clients)
                .collectList()
                .block());
        long elapsed = System.nanoTime() - start;
        loop.dispose();
        long whole =
                receipts.stream().map(Receipt::content).filter(expected::equals).count();
        findings.require(
                whole == clients,
                "Clients that got every byte of it",
                whole + " of " + clients + ", in " + Times.text(elapsed));
        findings.add("Plain endpoint", pinger.stop());
        findings.add(
                "First byte", Times.of(receipts.stream().map(Receipt::firstByte).toList()));
        findings.add(
                "A client's longest wait after that",
                Times.of(receipts.stream().map(Receipt::longestGap).toList()));
    }

    private Mono<Receipt> download(HttpClient http) {
        Receipt receipt = new Receipt();
        return http.get()
                .uri(server.uri("/export"))
                .responseContent()
                .doOnNext(bytes -> receipt.add(bytes.nioBuffer()))
                .then(Mono.just(receipt));
    }
}
