package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;

class FileSourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) {
        Connectors.write(Tsv.sink(folder()).maxRowsPerFile(300), rows);
        return Tsv.source(folder());
    }
}
