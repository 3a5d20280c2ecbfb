package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.test.FormatContract;
import org.junit.jupiter.api.Test;

class LinesFormatTest extends FormatContract {
    @Override
    protected DataFormat format() {
        return Json.linesFormat();
    }

    @Test
    void writesARowOnEachLine() {
        assertThat(bytesOf(Dataset.range(2))).asString(UTF_8).isEqualTo("{\"id\":0}\n{\"id\":1}\n");
    }
}
