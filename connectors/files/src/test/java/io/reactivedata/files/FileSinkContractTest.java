package io.reactivedata.files;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.test.SinkContract;
import java.io.IOException;
import java.util.List;

class FileSinkContractTest extends SinkContract {
    @Override
    protected Sink sink() {
        return Tsv.sink(folder()).maxRowsPerFile(300);
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        return rowsInFolder(Tsv.source(folder()));
    }
}
