package io.reactivedata.http;

import static io.reactivedata.http.HttpFixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.reactivedata.Dataset;
import io.reactivedata.json.Json;
import io.reactivedata.parquet.Parquet;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.reactivestreams.Publisher;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

class TlsTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private static final String PASSWORD = "only-a-test";

    private static SslContext server;
    private static SslContext trusting;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(
                ("-genkeypair -alias test -keyalg EC -dname CN=test -ext SAN=ip:127.0.0.1 -storepass " + PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, PASSWORD.toCharArray());
        server = SslContextBuilder.forServer(managers).build();
        trusting = SslContextBuilder.forClient()
                .trustManager((X509Certificate) keys.getCertificate("test"))
                .build();
    }

    private static String serve(BiFunction<HttpServerRequest, HttpServerResponse, Publisher<Void>> handler) {
        return "https://127.0.0.1:"
                + HTTP.bind(HttpServer.create()
                        .secure(tls -> tls.sslContext(server))
                        .handle(handler));
    }

    private static Long count(String origin) {
        HttpConnection connection =
                HttpFixture.quick(origin).client(client -> client.secure(tls -> tls.sslContext(trusting)));
        return Dataset.read(Parquet.source(origin + "/rows").connection("test", connection))
                .rows()
                .count()
                .block(PATIENCE);
    }

    @Test
    void readsFromAServerThatItTrusts() {
        String origin = serve(ServedFile.of(Dataset.range(50_000), Parquet.format()));

        assertThat(count(origin)).isEqualTo(50_000);
        assertThat(count(HTTP.serve((request, response) -> response.sendRedirect(origin + "/rows"))))
                .isEqualTo(50_000);
    }

    @Test
    void anUnknownCertificateFailsAtOnce() {
        String origin = serve(DatasetHandler.of(Dataset.range(1)));

        assertThatThrownBy(() -> Dataset.read(Json.source(origin)).count().block(PATIENCE))
                .hasMessageContaining("SSLHandshakeException")
                .hasMessageNotContaining("tried");
    }

    @Test
    void aRedirectMayNotDropTheEncryption() {
        String plain = HTTP.serve(ServedFile.of(Dataset.range(1), Parquet.format()));
        String origin = serve((request, response) -> response.sendRedirect(plain));

        assertThatThrownBy(() -> count(origin)).hasMessageContaining("not encrypted");
    }
}
