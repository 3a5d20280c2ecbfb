package io.reactivedata.csv;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.test.SinkContract;
import java.io.IOException;
import java.util.List;

class CsvSinkContractTest extends SinkContract {
    @Override
    protected Sink sink() {
        return Csv.sink(folder().toString());
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        return rowsInFolder(Csv.source(folder().toString()));
    }
}
