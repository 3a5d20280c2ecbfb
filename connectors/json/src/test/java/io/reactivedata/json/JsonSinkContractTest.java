package io.reactivedata.json;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.test.SinkContract;
import java.io.IOException;
import java.util.List;

class JsonSinkContractTest extends SinkContract {
    @Override
    protected Sink sink() {
        return Json.sink(folder().toString()).maxRowsPerFile(300);
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        return rowsInFolder(Json.source(folder().toString()));
    }
}
