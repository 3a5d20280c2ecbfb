package io.reactivedata.s3;

import io.reactivedata.Catalog;
import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.csv.Csv;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

class S3SourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) throws IOException {
        Bucket bucket = new Bucket();
        Connectors.write(Csv.sink(folder().toString()).maxRowsPerFile(600), rows);
        try (Stream<Path> files = Files.list(folder())) {
            for (Path file : files.toList()) {
                bucket.put("in/" + file.getFileName(), Files.readString(file));
            }
        }
        return bucket.source("in/").pieceBytes(9000);
    }

    @Override
    protected Catalog catalog() {
        return Catalog.empty().connection("test", Bucket.DIRECT);
    }
}
