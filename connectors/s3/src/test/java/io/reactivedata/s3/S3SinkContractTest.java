package io.reactivedata.s3;

import io.reactivedata.Catalog;
import io.reactivedata.block.Row;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.ResumableSinkContract;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class S3SinkContractTest extends ResumableSinkContract {
    private final Bucket bucket = new Bucket();

    @Override
    protected ResumableSink sink() {
        return Parquet.sink(bucket.uri("out/"))
                .connection("test", Bucket.DIRECT)
                .maxRowsPerFile(600);
    }

    @Override
    protected List<Row> committedRows() {
        return bucket.keys().stream().allMatch(key -> key.contains("/_"))
                ? List.of()
                : Connectors.rows(Parquet.source(bucket.uri("out/")).connection("test", Bucket.DIRECT));
    }

    @Override
    protected Catalog catalog() {
        return Catalog.empty().connection("test", Bucket.DIRECT);
    }

    @AfterEach
    void nothingIsLeftBehind() {
        bucket.assertHoldsOnlyData();
    }
}
