package io.reactivedata.http;

import io.reactivedata.Dataset;
import io.reactivedata.block.Block;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Source;
import io.reactivedata.csv.Csv;
import io.reactivedata.json.Json;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SourceContract;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class FileContractTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private static String serve(Block rows, DataFormat format, boolean hasRanges) {
        ServedFile file = ServedFile.of(Dataset.of(rows.schema(), Connectors.rows(List.of(rows))), format);
        file.hasRanges = hasRanges;
        return HTTP.serve(file) + "/rows";
    }

    @Nested
    class ParquetInRanges extends SourceContract {
        @Override
        protected Source sourceOf(Block rows) {
            return Parquet.source(serve(rows, Parquet.format().writing(sink -> sink.rowGroupRows(300)), true));
        }
    }

    @Nested
    class CsvInRanges extends SourceContract {
        @Override
        protected Source sourceOf(Block rows) {
            return Csv.source(serve(rows, Csv.format(), true)).pieceBytes(8000);
        }
    }

    @Nested
    class JsonWithoutRanges extends SourceContract {
        @Override
        protected Source sourceOf(Block rows) {
            return Json.source(serve(rows, Json.arrayFormat(), false));
        }
    }
}
