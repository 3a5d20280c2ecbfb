package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.test.FormatContract;
import org.junit.jupiter.api.Test;

class ArrayFormatTest extends FormatContract {
    @Override
    protected DataFormat format() {
        return Json.arrayFormat();
    }

    @Test
    void writesOneArray() {
        assertThat(bytesOf(Dataset.range(0))).asString(UTF_8).isEqualTo("[]\n");
        assertThat(bytesOf(Dataset.range(2, 2))).asString(UTF_8).isEqualTo("[\n{\"id\":0},\n{\"id\":1}\n]\n");
    }

    @Test
    void anArrayThatIsNotClosedIsTheSendersFault() {
        assertThat(badInput("[{\"id\":1,\"label\":\"a\"}".getBytes(UTF_8)))
                .hasMessageContaining("ends within the array");
    }

    @Test
    void rowsWithoutColumnsAreNotTakenForNoRows() {
        assertThat(badInput("[{}]".getBytes(UTF_8))).hasMessageContaining("no columns");
    }
}
