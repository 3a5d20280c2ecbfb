package io.reactivedata.parquet;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.test.SinkContract;
import java.io.IOException;
import java.util.List;

class ParquetSinkContractTest extends SinkContract {
    @Override
    protected Sink sink() {
        return Parquet.sink(folder().toString()).rowGroupRows(150);
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        return rowsInFolder(Parquet.source(folder().toString()));
    }
}
