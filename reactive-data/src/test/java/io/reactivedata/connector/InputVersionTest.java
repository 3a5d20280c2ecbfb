package io.reactivedata.connector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class InputVersionTest {
    private static final InputVersion A = new InputVersion("a", 1, "x");
    private static final InputVersion B = new InputVersion("b", 2, "x");

    @Test
    void namesWhatWasAddedRemovedOrChanged() {
        assertThat(InputVersion.difference(List.of(A, B), List.of(B, A))).isEmpty();
        assertThat(InputVersion.difference(List.of(A), List.of(A, B))).contains("b was added");
        assertThat(InputVersion.difference(List.of(A), List.of(B))).contains("a was removed (1 of 2 differences)");
        assertThat(InputVersion.difference(List.of(A), List.of(new InputVersion("a", 1, "y"))))
                .contains("a was changed");
        assertThat(InputVersion.difference(List.of(A), List.of(new InputVersion("a", 3, "x"))))
                .contains("a was changed from 1 to 3 bytes");
    }
}
