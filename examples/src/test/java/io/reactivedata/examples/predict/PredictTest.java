package io.reactivedata.examples.predict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PredictTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int predict(String... args) throws IOException {
        return Predict.run(List.of(args), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }

    @Test
    void theModelScoresTheHeldOutFifthFarBetterThanAGuess() throws IOException {
        long stayed = LongStream.range(0, 5000)
                .filter(id -> !Customer.numbered(id).left())
                .count();

        assertThat(predict("5000")).isZero();

        Matcher summary =
                Pattern.compile("Scored 1000 customers .*: ([\\d.]+)% right").matcher(out.toString(UTF_8));
        assertThat(summary.find()).isTrue();
        assertThat(Double.parseDouble(summary.group(1))).isGreaterThan(100.0 * stayed / 5000 + 10);
        assertThat(out.toString(UTF_8)).contains("predicted", "Most likely to leave", "risk");
    }

    @Test
    void aWrongCountGetsTheUsage() throws IOException {
        assertThat(List.of(predict("many"), predict("3"), predict("500", "500")))
                .containsOnly(2);
        assertThat(err.toString(UTF_8)).startsWith("Usage: examples/run predict");
        assertThat(out.size()).isZero();
    }
}
