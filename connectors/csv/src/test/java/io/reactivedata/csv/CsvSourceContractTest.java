package io.reactivedata.csv;

import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;

class CsvSourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) {
        Connectors.write(Csv.sink(folder().toString()).maxRowsPerFile(400), rows);
        return Csv.source(folder().toString()).pieceBytes(3000);
    }
}
