package io.reactivedata.benchmarks.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** A {@link LoadedService} in a JVM of its own, which dies if it runs out of memory. */
final class Server implements AutoCloseable {
    static final String READY = "Listening on port ";

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Pattern AFTER_COLLECTION = Pattern.compile("Pause (?:Young|Full).*->(\\d+)M");

    private final Process process;
    private final int port;
    private final Path collections;

    private Server(Process process, int port, Path collections) {
        this.process = process;
        this.port = port;
        this.collections = collections;
    }

    static Server start(List<String> jvmFlags, Path input, Path output, Path scratch) throws IOException {
        Path collections = Files.createTempFile(scratch, "gc", ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+ExitOnOutOfMemoryError",
                "-Xlog:gc:file=\"" + collections + "\"::filecount=0"));
        command.addAll(jvmFlags);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                LoadedService.class.getName(),
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn",
                "--reactive-data.max-upload-size=1TB",
                "--input=" + input,
                "--output=" + output));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        BufferedReader log = process.inputReader();
        for (String line; (line = log.readLine()) != null; System.err.println(line)) {
            if (line.startsWith(READY)) {
                Thread echo = new Thread(() -> log.lines().forEach(System.err::println));
                echo.setDaemon(true);
                echo.start();
                return new Server(process, Integer.parseInt(line.substring(READY.length())), collections);
            }
        }
        throw new IOException("Cannot start the server: it ended before it listened");
    }

    URI uri(String path) {
        return URI.create("http://127.0.0.1:" + port + path);
    }

    InputStream open(String path, String accept) throws IOException {
        URLConnection request = uri(path).toURL().openConnection();
        request.setRequestProperty("Accept", accept);
        return request.getInputStream();
    }

    String get(String path) throws IOException {
        try (InputStream body = open(path, "*/*")) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /** Asks for the export, and leaves it to the caller how much of the answer is read. */
    Socket beginExport(ExportFormat format) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        String request = "GET /export HTTP/1.1\r\nHost: load\r\nAccept: " + format.mediaType + "\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(US_ASCII));
        return socket;
    }

    Held held() throws IOException {
        return JsonMapper.shared().readValue(get("/held"), Held.class);
    }

    /** Waits a while for what is held to meet a condition, and returns that after a collection, met or not. */
    Held settled(Predicate<Held> wanted) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!wanted.test(held()) && Instant.now().isBefore(deadline)) {
            Thread.sleep(100);
        }
        // Read first, since a collection would close what has been forgotten.
        Held before = held();
        get("/collect");
        return new Held(
                before.runs(), before.budget(), before.spill(), before.descriptors(), before.netty(), held().heap());
    }

    /** Returns the most megabytes that any collection has left in the heap, which includes old garbage. */
    long peakHeapMegabytes() throws IOException {
        return AFTER_COLLECTION
                .matcher(Files.readString(collections))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .max()
                .orElse(0);
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        try {
            process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.destroyForcibly();
        }
    }
}
