package io.reactivedata.spring;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import io.reactivedata.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import reactor.blockhound.BlockHound;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One {@link TripService} on loopback for all tests, and the JDK's client. After each test nothing may be held, and no
 * event loop may have blocked. After each class Netty's paranoid detector must have found no leak.
 */
@SpringBootTest(
        classes = TripService.class,
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "server.address=127.0.0.1",
            "spring.main.banner-mode=off",
            "management.endpoints.web.exposure.include=runs",
            "spring.webflux.multipart.file-storage-directory=" + ServerFixture.PARTS,
            "reactive-data.threads=2",
            "reactive-data.page.enabled=true",
            "reactive-data.page.path=/ops/runs",
            "reactive-data.memory-budget=32MB",
            "reactive-data.block-rows=1000",
            "reactive-data.max-upload-size=" + ServerFixture.MAX_UPLOAD
        })
abstract class ServerFixture {
    static final String PARTS = "target/multipart";
    static final int MAX_UPLOAD = 6_000_000;
    static final String CSV = "text/csv";
    static final String JSON = "application/json";
    static final String NDJSON = "application/x-ndjson";
    static final String PARQUET = "application/vnd.apache.parquet";

    static final Queue<Throwable> BLOCKING_CALLS = new ConcurrentLinkedQueue<>();
    static final Queue<String> LEAKS = new ConcurrentLinkedQueue<>();
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static {
        // Recorded and not thrown, so that no handler of errors can hide one.
        BlockHound.install(
                hound -> hound.blockingMethodCallback(call -> BLOCKING_CALLS.add(new Error(call.toString()))));
    }

    @Value("${local.server.port}")
    int port;

    @Autowired
    Engine engine;

    @Autowired
    TripService.Trips trips;

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString(StandardCharsets.UTF_8));
    }

    HttpResponse<String> get(String path, String accept) throws IOException, InterruptedException {
        return send(request(path).header("Accept", accept));
    }

    HttpResponse<String> post(String path, String type, String body) throws IOException, InterruptedException {
        return post(path, type, HttpRequest.BodyPublishers.ofString(body));
    }

    HttpResponse<String> post(String path, String type, HttpRequest.BodyPublisher body)
            throws IOException, InterruptedException {
        return send(request(path).header("Content-Type", type).POST(body));
    }

    /** Connects, and sends the start of a request. The client reads nothing until its test does. */
    Socket begin(String request) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    static String typeOf(HttpResponse<?> response) {
        return response.headers().firstValue("Content-Type").orElse("");
    }

    static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }

    static List<Path> storedParts() throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(Path.of(PARTS)))) {
            return files.toList();
        }
    }

    @AfterEach
    void nothingIsHeldAndNothingHasBlocked() {
        eventually(() -> {
            assertThat(engine.stats().activeRuns()).isZero();
            assertThat(engine.usedMemory() + engine.usedSpill()).isZero();
            assertThat(storedParts()).isEmpty();
        });
        List<Throwable> calls = List.copyOf(BLOCKING_CALLS);
        BLOCKING_CALLS.clear();
        if (!calls.isEmpty()) {
            throw new AssertionError("An event loop has blocked", calls.get(0));
        }
    }

    @AfterAll
    static void noBufferHasLeaked() {
        assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
        // A buffer that is leaked on purpose shows when the detector has seen all that were garbage before it.
        eventually(() -> {
            ByteBufAllocator.DEFAULT.directBuffer().touch(Leaks.CANARY + Leaks.rounds);
            System.gc();
            ByteBufAllocator.DEFAULT.directBuffer().release();
            assertThat(LEAKS).anyMatch(report -> report.contains(Leaks.CANARY + Leaks.rounds));
        });
        Leaks.rounds++;
        assertThat(LEAKS).allMatch(report -> report.contains(Leaks.CANARY));
    }

    /** Collects the reports of Netty's detector. */
    static final class Leaks extends AppenderBase<ILoggingEvent> {
        private static final String CANARY = "canary ";
        private static int rounds;

        /** Call it once Boot has set up the logging. */
        static void listen() {
            Leaks leaks = new Leaks();
            leaks.start();
            ((Logger) LoggerFactory.getLogger(ResourceLeakDetector.class)).addAppender(leaks);
        }

        @Override
        protected void append(ILoggingEvent event) {
            LEAKS.add(event.getFormattedMessage());
        }
    }
}
