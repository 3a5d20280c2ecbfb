package io.reactivedata.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One tab of a headless Chromium that can reach only loopback, driven through its debugging protocol. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final List<String> FLAGS = List.of(
            "--headless",
            // The sandbox cannot start as root or in most containers, and the only page is ours.
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-default-apps",
            "--disable-extensions",
            "--disable-sync",
            "--disable-breakpad",
            "--disable-features=MediaRouter,OptimizationHints,Translate",
            "--remote-debugging-port=0");

    private final Process process;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, CompletableFuture<JsonNode>> answers = new ConcurrentHashMap<>();
    private final List<JsonNode> events = new CopyOnWriteArrayList<>();
    private final WebSocket socket;
    private String session = "";

    Browser(Path program, Path profile) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString(), "--user-data-dir=" + profile));
        command.addAll(FLAGS);
        command.add("about:blank");
        ProcessBuilder launch = new ProcessBuilder(command);
        launch.environment().put("TMPDIR", profile.toString());
        process = launch.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            socket = connect(profile.resolve("DevToolsActivePort"));
            String tab = call("Target.createTarget", Map.of("url", "about:blank"))
                    .path("targetId")
                    .asString();
            session = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                    .path("sessionId")
                    .asString();
            Stream.of("Log.enable", "Runtime.enable", "Network.enable").forEach(method -> call(method, Map.of()));
            call(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", 1440, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    static Optional<Path> installed() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    void open(URI page) {
        events.clear();
        call("Page.navigate", Map.of("url", page.toString()));
    }

    void leave() {
        call("Page.navigate", Map.of("url", "about:blank"));
    }

    /** Evaluates an expression in the page, and waits for it if it is a promise. */
    JsonNode evaluate(String script) {
        JsonNode answer =
                call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
        assertThat(answer.has("exceptionDetails")).as("%s", answer).isFalse();
        return answer.at("/result/value");
    }

    /** Returns the text of each element that a CSS selector finds. */
    List<String> texts(String selector) {
        return evaluate("[...document.querySelectorAll(" + JSON.writeValueAsString(selector)
                        + ")].map(e => e.textContent)")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    static void eventually(Runnable assertion) {
        Awaitility.await().atMost(PATIENCE).untilAsserted(assertion::run);
    }

    /** Returns what the page has thrown, and what the browser has refused or failed to load. */
    List<String> complaints() {
        return Stream.concat(events("Runtime.exceptionThrown"), events("Log.entryAdded"))
                .map(JsonNode::toString)
                .toList();
    }

    List<String> requestedUrls() {
        return events("Network.requestWillBeSent")
                .map(event -> event.at("/request/url").asString())
                .toList();
    }

    byte[] screenshot() {
        return Base64.getDecoder()
                .decode(call("Page.captureScreenshot", Map.of()).path("data").asString());
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private Stream<JsonNode> events(String method) {
        return events.stream()
                .filter(event -> event.path("method").asString().equals(method))
                .map(event -> event.path("params"));
    }

    private WebSocket connect(Path portFile) {
        List<String> portAndPath = Awaitility.await()
                .atMost(PATIENCE)
                .failFast("The browser has exited", () -> !process.isAlive())
                .until(
                        () -> Files.exists(portFile) ? Files.readAllLines(portFile) : List.<String>of(),
                        lines -> lines.size() == 2);
        return HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + String.join("", portAndPath)), new Receiver())
                .join();
    }

    private JsonNode call(String method, Map<String, Object> parameters) {
        int id = ids.incrementAndGet();
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        answers.put(id, answer);
        Map<String, Object> message = new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            message.put("sessionId", session);
        }
        socket.sendText(JSON.writeValueAsString(message), true).join();
        JsonNode reply =
                answer.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        assertThat(reply.has("error")).as("%s: %s", method, reply).isFalse();
        return reply.path("result");
    }

    private final class Receiver implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                JsonNode message = JSON.readTree(text.toString());
                text.setLength(0);
                if (message.has("id")) {
                    answers.remove(message.path("id").asInt()).complete(message);
                } else {
                    events.add(message);
                }
            }
            return WebSocket.Listener.super.onText(from, part, last);
        }
    }
}
