package io.reactivedata.files;

import io.reactivedata.block.Row;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.test.ResumableSinkContract;
import java.io.IOException;
import java.util.List;

class FileSinkContractTest extends ResumableSinkContract {
    @Override
    protected ResumableSink sink() {
        return Tsv.sink(folder()).maxRowsPerFile(300);
    }

    @Override
    protected List<Row> committedRows() throws IOException {
        return rowsInFolder(Tsv.source(folder()));
    }
}
