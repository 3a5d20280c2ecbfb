package io.reactivedata.parquet;

import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;

class ParquetSourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) {
        Connectors.write(Parquet.sink(folder().toString()).rowGroupRows(150).maxRowsPerFile(400), rows);
        return Parquet.source(folder().toString());
    }
}
