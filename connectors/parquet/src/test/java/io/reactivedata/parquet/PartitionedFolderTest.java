package io.reactivedata.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.files.SaveMode;
import io.reactivedata.test.Connectors;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partitioned folders as another tool reads them. */
class PartitionedFolderTest {
    private static final Schema SCHEMA = Schema.of("id", DataType.LONG).and("city", DataType.STRING);
    private static final List<String> CITIES =
            Arrays.asList("São Vale", "../up", "a=b", "100%", "C++", "NULL", "", null);

    @TempDir
    Path folder;

    @Test
    void duckDbReadsEscapedValuesAndSeesNothingOfAStagedWrite() throws SQLException {
        Block rows = Block.ofRows(
                SCHEMA,
                IntStream.range(0, CITIES.size())
                        .mapToObj(i -> Row.of(SCHEMA, (long) i, CITIES.get(i)))
                        .toList());
        Sink sink = Parquet.sink(folder.toString()).partitionBy("city").mode(SaveMode.APPEND);
        Connectors.write(sink, rows);
        Transaction staged = sink.begin(Connectors.writeContext(SCHEMA)).block();
        List<WriteResult> parts = Connectors.stage(staged, rows);

        List<String> cities = citiesInDuckDb();
        staged.abort(new CancellationException(), parts).block();

        assertThat(cities).isEqualTo(CITIES);
    }

    private List<String> citiesInDuckDb() throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query = duckDb.prepareStatement(
                        "select city from read_parquet(?, hive_partitioning = true) order by id")) {
            query.setString(1, folder + "/**/*.parquet");
            List<String> cities = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    cities.add(rows.getString(1));
                }
            }
            return cities;
        }
    }
}
