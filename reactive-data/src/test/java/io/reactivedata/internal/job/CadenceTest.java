package io.reactivedata.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CadenceTest {
    @Test
    void onlyTheDefaultSizeGrowsWithACluster() {
        assertThat(Cadence.DEFAULT.bytesOn(4)).isEqualTo(4L << 30);
        assertThat(new Cadence(null, 1, 1L << 30).bytesOn(4)).isEqualTo(1L << 30);
    }
}
