package io.reactivedata.benchmarks.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class BeyondHeapTest {
    @Test
    void everyJobPassesItsCheck() {
        StringWriter out = new StringWriter();

        int exit = BeyondHeap.execute(new PrintWriter(out), "--rows=2000");

        assertThat(out.toString()).contains("| join | skewed | 2,000 |", "at once", "All answers are right");
        assertThat(exit).isZero();
    }

    @Test
    void aWrongRepeatedOrMissingRowFailsTheCheck() {
        for (List<Long> answer : List.of(List.of(0L, 1L, 2L), List.of(0L, 1L, 1L), List.of(0L, 1L))) {
            assertThatThrownBy(Trial.checked(Dataset.of(Long.class, answer), 3, row -> row, row -> row != 2)::block)
                    .isInstanceOf(IllegalStateException.class);
        }
    }
}
