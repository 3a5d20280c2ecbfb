package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Snapshot;
import io.reactivedata.block.Row;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Formats;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.BadInputException;
import io.reactivedata.error.RowFault;
import io.reactivedata.test.FormatContract;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class CsvFormatTest extends FormatContract {
    @Override
    protected DataFormat format() {
        return Csv.format();
    }

    @Test
    void anEmptyDatasetKeepsItsHeader() {
        assertThat(bytesOf(items(0))).asString(UTF_8).isEqualTo("id,label\n");
    }

    @Test
    void formulasStayTextUnlessVerbatim() {
        Dataset<Item> sum = Dataset.of(Item.class, List.of(new Item(-1, "=1+1")));

        assertThat(text(sum, Csv.format())).isEqualTo("id,label\n-1,\"'=1+1\"\n");
        assertThat(text(sum, Csv.format().verbatim().writing(csv -> csv.delimiter(';'))))
                .isEqualTo("id;label\n-1;=1+1\n");
    }

    @Test
    void rowsOfASlowSourceLeaveWithTheirBlock() {
        Flux<Item> slow = Flux.just(new Item(1, "a")).concatWith(Mono.never());

        assertThat(UTF_8.decode(Dataset.from(Item.class, slow).encode(format()).blockFirst())
                        .toString())
                .isEqualTo("id,label\n1,a\n");
    }

    @Test
    void aBadValueHasItsLineAndColumn() {
        RowFault fault = badInput("id,label\n1,a\nx,b\n".getBytes(UTF_8)).fault();

        assertThat(fault).isEqualTo(new RowFault("the CSV input", 3L, "id", fault.reason()));
    }

    @Test
    void aMisfitAfterTheSampleDoesNotOfferToReadTheStreamTwice() {
        String text = "n,pad\n" + ("1," + "p".repeat(1000) + "\n").repeat(5000) + "x,p\n";

        assertThatThrownBy(() -> Dataset.decode(format(), Mono.just(UTF_8.encode(text)))
                        .rows()
                        .blockLast())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("columnType")
                .hasMessageNotContaining("inferFromAllRows");
    }

    @Test
    void aSnapshotKeepsTheRowsOfAStream() {
        try (Snapshot<Row> kept =
                Dataset.decode(format(), Mono.just(UTF_8.encode("n\n1\n2\n"))).cache()) {
            assertThat(kept.rows().count().block()).isEqualTo(2);
            assertThat(kept.rows().count().block()).isEqualTo(2);
        }
    }

    @Test
    void badRowsOfAStreamCanBeSetAside(@TempDir Path folder) {
        Dataset<Item> items = Dataset.decode(Item.class, format(), Mono.just(UTF_8.encode("id,label\nx,a\n2,b\n,c\n")));

        assertThat(items.onBadRows(Rejects.to(Csv.sink(folder.toString())))
                        .rows()
                        .collectList()
                        .block())
                .containsExactly(new Item(2, "b"));
        assertThat(Dataset.read(Csv.source(folder.toString()))
                        .rows()
                        .map(row -> row.get("line"))
                        .collectList()
                        .block())
                .containsExactlyInAnyOrder(2L, 4L);
    }

    @Test
    void theCharsetOfTheContentTypeIsUsed() {
        DataFormat greek = Formats.installed()
                .forContentType("text/csv; charset=ISO-8859-7")
                .orElseThrow();
        ByteBuffer bytes = Charset.forName("ISO-8859-7").encode("id,label\n1,\u03b1\n");

        assertThat(Dataset.decode(Item.class, greek, Mono.just(bytes)).rows().blockLast())
                .isEqualTo(new Item(1, "\u03b1"));
    }

    private static String text(Dataset<?> rows, DataFormat format) {
        return rows.encode(format)
                .map(UTF_8::decode)
                .collect(Collectors.joining())
                .block();
    }
}
