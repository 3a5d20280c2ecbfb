package io.reactivedata.examples.streametl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamEtlTest {
    @Test
    void aSecondRunAddsOnlyTheNewEvents(@TempDir Path out) throws Exception {
        assertThat(StreamEtl.run("--events", "1001", "--out", out.toString())).isZero();
        assertThat(StreamEtl.run("--events", "40000", "--out", out.toString())).isZero();

        String query =
                "select count(*), count(distinct id), max(id), count(distinct hour) from '" + out + "/*/*.parquet'";
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet found = statement.executeQuery(query)) {
            found.next();
            assertThat(List.of(found.getLong(1), found.getLong(2), found.getLong(3), found.getLong(4)))
                    .containsExactly(40_000L, 40_000L, 39_999L, 2L);
        }
    }
}
