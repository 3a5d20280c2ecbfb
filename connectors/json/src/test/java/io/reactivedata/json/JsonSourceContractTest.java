package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;

class JsonSourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) {
        Connectors.write(Json.sink(folder().toString()).maxRowsPerFile(300), rows);
        return Json.source(folder().toString()).pieceBytes(4000);
    }
}
