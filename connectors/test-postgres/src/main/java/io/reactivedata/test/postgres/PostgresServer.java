package io.reactivedata.test.postgres;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A real PostgreSQL on a free port of 127.0.0.1, with its data in a temporary folder. It needs no password. */
public final class PostgresServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static @Nullable PostgresServer shared;

    private final Path folder;
    private final int port;
    private @Nullable EmbeddedPostgres running;
    private int databases;

    private PostgresServer(Path folder) throws IOException {
        this.folder = folder;
        this.running = launch(folder, 0);
        this.port = running.getPort();
    }

    /** Starts a server, which takes a few seconds. */
    public static PostgresServer start() {
        try {
            return new PostgresServer(Files.createTempDirectory("postgres-"));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start PostgreSQL", e);
        }
    }

    /** Returns the server that all tests of this JVM share, and that ends with it. */
    public static synchronized PostgresServer shared() {
        if (shared == null) {
            shared = start();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    private static EmbeddedPostgres launch(Path folder, int port) throws IOException {
        return EmbeddedPostgres.builder()
                .setDataDirectory(folder)
                .setCleanDataDirectory(false)
                .setRegisterShutdownHook(false)
                .setPort(port)
                .setPGStartupWait(PATIENCE)
                .setLocaleConfig("locale", "C")
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setServerConfig("synchronous_commit", "on")
                .start();
    }

    /** Creates an empty database, and returns its name. The database {@code postgres} is there from the start. */
    public synchronized String newDatabase() throws SQLException {
        String name = "test" + ++databases;
        try (Connection connection = connect("postgres");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return name;
    }

    public String r2dbcUrl(String database) {
        return "r2dbc:postgresql://postgres@127.0.0.1:" + port + "/" + database;
    }

    /** Connects through JDBC, a driver that shares no code with the connector. */
    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres");
    }

    /** Breaks all connections, and returns once the server is back on the same port with the same data. */
    public synchronized void restart() {
        try {
            stop();
            running = launch(folder, port);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot restart PostgreSQL", e);
        }
    }

    private void stop() throws IOException {
        if (running == null) {
            return;
        }
        Optional<ProcessHandle> server = ProcessHandle.of(Long.parseLong(
                Files.readAllLines(folder.resolve("postmaster.pid")).get(0)));
        running.close();
        running = null;
        // Closing waits a few seconds only, which is too little on a busy machine.
        Mono.justOrEmpty(server)
                .filter(process -> process.isAlive() && Files.exists(folder.resolve("postmaster.pid")))
                .repeatWhen(rounds -> rounds.takeWhile(found -> found > 0).delayElements(Duration.ofMillis(100)))
                .blockLast(PATIENCE);
    }

    /** Stops the server and deletes its data. */
    @Override
    public synchronized void close() {
        if (!Files.exists(folder)) {
            return;
        }
        try {
            stop();
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot stop PostgreSQL", e);
        }
    }
}
