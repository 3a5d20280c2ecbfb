package io.reactivedata.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Schema;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final Formats OFFERED = Formats.of(
            new Named(List.of("application/json"), ".json"),
            new Named(List.of("text/csv", "application/csv"), ".csv"),
            new Named(List.of("application/x-ndjson"), ".ndjson"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                                                | .json
                    */*                                         | .json
                    TEXT/CSV                                    | .csv
                    application/csv                             | .csv
                    text/*                                      | .csv
                    */*, text/csv                               | .csv
                    application/x-ndjson, text/csv              | .ndjson
                    application/json;q=0.5, text/csv ; q=0.6    | .csv
                    application/json;q=0, application/*         | .ndjson
                    text/html, *; q=.2, */*; q=.2               | .json
                    text/plain;note="a, text/csv"               |
                    text/csv;q=0                                |
                    text/csv;q=much                             |
                    ;,,=                                        |
                    """)
    void acceptChoosesByWeightThenSpecificityThenOrder(String header, String extension) {
        assertThat(OFFERED.forAccept(header).map(DataFormat::toString)).isEqualTo(Optional.ofNullable(extension));
    }

    @Test
    void aContentTypeMustBeExactAndItsCharsetKnown() {
        assertThat(OFFERED.forContentType("Text/CSV; charset=\"utf-8\"").orElseThrow())
                .hasToString(".csv");
        assertThat(Stream.of(null, "", "*/*", "text/plain", "text/csv;charset=klingon", "text/csv;charset=?"))
                .allMatch(header -> OFFERED.forContentType(header).isEmpty());
    }

    @Test
    void aFileNameChoosesByItsEnd() {
        assertThat(OFFERED.forFileName("TRIPS.CSV").orElseThrow()).hasToString(".csv");
        assertThat(OFFERED.forFileName("csv")).isEmpty();
    }

    @Test
    void aFormatTakesThePlaceOfOneOfItsType() {
        assertThat(OFFERED.with(new Named(List.of("text/csv"), ".tsv")).all()).hasToString("[.json, .tsv, .ndjson]");
    }

    private record Named(List<String> mediaTypes, String extension) implements DataFormat {
        @Override
        public List<String> extensions() {
            return List.of(extension);
        }

        @Override
        public Source source(InputStream bytes) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StreamEncoder<?> encoder(Schema schema) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String toString() {
            return extension;
        }
    }
}
