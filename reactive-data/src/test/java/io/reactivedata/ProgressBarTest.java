package io.reactivedata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ProgressBarTest extends EngineFixture {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final ProgressBar bar = ProgressBar.on(new PrintStream(printed, true, UTF_8));

    private String text() {
        return printed.toString(UTF_8);
    }

    @Test
    void isRedrawnInPlaceAndEndsItsLineBeforeTheResult() {
        ProbeSource source = ProbeSource.of(2, 1_000).with((task, id) -> {
            if (task == 1) {
                Waits.until(() -> text().contains("\rrows [==========          ] 50% 1,000/2,000 rows, "));
            }
        });

        assertThat(Waits.list(bar.redrawing(true).show(read(source).rows()))).hasSize(2_000);

        assertThat(text()).contains(" left").endsWith(System.lineSeparator()).containsOnlyOnce("\n");
        assertThat(text().substring(text().stripTrailing().lastIndexOf('\r')))
                .startsWith("\rrows [====================] 100% 2,000/2,000 rows, finished after ");
    }

    @Test
    void inALogAnEndlessSourceShowsItsRowsAndAFailureIsPassedOn() {
        Flux<Long> failing = Flux.error(new IOException("gone"));
        Mono<Long> count = Dataset.from(Long.class, failing).on(engine()).count();

        assertThat(failureOf(bar.redrawing(false).show(count).contextWrite(Runs.named("feed\r"))))
                .hasMessageContaining("gone");

        assertThat(text().lines().reduce((earlier, later) -> later).orElseThrow())
                .startsWith("feed\\u000d 0 rows, failed after ");
    }
}
