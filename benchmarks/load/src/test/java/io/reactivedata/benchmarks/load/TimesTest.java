package io.reactivedata.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimesTest {
    @Test
    void aPercentileIsTheLeastTimeThatCoversItsShare() {
        List<Long> descending =
                LongStream.range(0, 200).mapToObj(n -> (200 - n) * 10_000_000).toList();

        assertThat(Times.of(descending)).hasToString("median 1.0 s, p99 2.0 s, most 2.0 s");
        assertThat(Times.of(descending).percentile(49)).isEqualTo("980.0 ms");
        assertThat(Times.of(List.of(1_500_000L)).percentile(1)).isEqualTo("1.5 ms");
    }
}
