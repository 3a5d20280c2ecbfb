package io.reactivedata.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** The other tests are quiet only if these guards work. */
class HttpFixtureTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    @Test
    void aBlockedEventLoopIsFound() {
        String origin = HTTP.serve((request, response) -> Mono.fromCallable(() -> {
                    Thread.sleep(1);
                    return true;
                })
                .onErrorComplete()
                .then());

        HttpClient.create().get().uri(origin).response().block(HttpFixture.PATIENCE);

        assertThat(HttpFixture.FINDINGS.remove().toString()).contains("Thread.sleep");
    }

    @Test
    void aLeakedBufferIsFound() {
        ByteBufAllocator.DEFAULT.directBuffer(1).writeByte(1);

        HttpFixture.await(() -> {
            HttpFixture.lookForLeaks();
            return !HttpFixture.FINDINGS.isEmpty();
        });

        assertThat(HttpFixture.FINDINGS.remove().toString()).contains("aLeakedBufferIsFound");
    }
}
