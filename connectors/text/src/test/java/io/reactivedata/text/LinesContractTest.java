package io.reactivedata.text;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

class LinesContractTest extends SourceContract {
    @Override
    protected Block sample() {
        Schema schema = Schema.of("line", DataType.STRING);
        return Block.ofRows(
                schema,
                IntStream.range(0, 1000)
                        .mapToObj(i -> Row.of(schema, "satır " + i))
                        .toList());
    }

    @Override
    protected Source sourceOf(Block rows) throws IOException {
        Files.write(
                folder().resolve("log.txt"),
                Connectors.rows(List.of(rows)).stream()
                        .map(row -> (String) row.get(0))
                        .toList());
        return Lines.source(folder().toString()).pieceBytes(1000);
    }
}
