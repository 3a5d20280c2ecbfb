package io.reactivedata.internal.positional;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.testing.Blocks;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DrawsTest {
    @Test
    void placesAreAPermutationOfAnySize() {
        for (long size : new long[] {1, 2, 3, 4, 5, 16, 17, 63, 64, 65, 1000, 4097}) {
            Draws draws = new Draws(size);
            assertThat(LongStream.range(0, size)
                            .map(item -> draws.place(item, size))
                            .sorted()
                            .boxed()
                            .toList())
                    .isEqualTo(Blocks.upTo(size));
        }
    }

    @Test
    void neighboursAreHeldOutAsIfByIndependentChance() {
        int seeds = 20_000;
        for (int size : new int[] {5, 10, 60, 100}) {
            int quota = 2 * size / 5;
            int first = 0;
            int both = 0;
            for (int seed = 0; seed < seeds; seed++) {
                Draws draws = Draws.forSplit(seed).fork(0);
                if (draws.place(0, size) < quota) {
                    first++;
                    both += draws.place(1, size) < quota ? 1 : 0;
                }
            }
            assertThat((double) first / seeds).isBetween(0.385, 0.415);
            assertThat((double) both / first - (quota - 1.0) / (size - 1)).isBetween(-0.02, 0.02);
        }
    }
}
