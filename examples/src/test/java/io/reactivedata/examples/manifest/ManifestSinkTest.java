package io.reactivedata.examples.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Catalog;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SinkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class ManifestSinkTest extends SinkContract {
    private static final Schema SCHEMA = Schema.of("text", DataType.STRING);

    @Override
    protected Block sample() {
        return Block.ofRows(
                SCHEMA,
                IntStream.range(0, 250)
                        .mapToObj(i -> Row.of(SCHEMA, "satır " + i))
                        .toList());
    }

    @Override
    protected Catalog catalog() {
        return Catalog.empty().sink("manifest", ManifestSink::load);
    }

    @Override
    protected Sink sink() {
        return new ManifestSink(folder().toString(), 100);
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        Path manifest = folder().resolve("manifest.tsv");
        List<String> lines = Files.exists(manifest) ? Files.readAllLines(manifest) : List.of();
        List<Row> rows = new ArrayList<>();
        for (String line : lines.stream().skip(1).toList()) {
            String name = line.substring(0, line.indexOf('\t'));
            List<String> texts = Files.readAllLines(folder().resolve(name));
            CRC32C checksum = new CRC32C();
            checksum.update(Files.readAllBytes(folder().resolve(name)));
            assertThat(line).isEqualTo("%s\t%s\t%s\t%x", name, rows.size(), texts.size(), checksum.getValue());
            texts.forEach(text -> rows.add(Row.of(SCHEMA, text)));
        }
        return rows;
    }

    @Test
    void theSecondOfTwoWritersIsRefused() throws IOException {
        Transaction late = sink().begin(Connectors.writeContext(SCHEMA)).block();
        List<WriteResult> results = Connectors.stage(late, sample().slice(0, 1));
        Connectors.write(sink(), sample());

        assertThatThrownBy(() -> late.commit(results).block()).isInstanceOf(CommitRefusedException.class);
        assertThat(committedRows()).hasSize(250);
        assertThat(Path.of(results.get(0).location()).getParent()).doesNotExist();
    }
}
