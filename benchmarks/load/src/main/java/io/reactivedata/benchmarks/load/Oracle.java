package io.reactivedata.benchmarks.load;

import static io.reactivedata.benchmarks.jobs.Sql.literal;

import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB, as the independent reader of what the server sends and writes. */
final class Oracle {
    record Digest(long rows, BigInteger sum) {}

    private Oracle() {}

    /** Covers every value of every row, and the row's place. */
    static Digest ofAllValues(Path file) throws SQLException {
        return query("SELECT count(*), sum(hash(*COLUMNS(*))) FROM (SELECT row_number() OVER () AS place, * FROM "
                + literal(file) + ")");
    }

    static Digest ofSum(String expression, Path folder) throws SQLException {
        return query("SELECT count(*), sum(" + expression + ") FROM " + literal(folder.resolve("*.parquet")));
    }

    private static Digest query(String query) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = db.createStatement();
                ResultSet answer = sql.executeQuery(query)) {
            answer.next();
            return new Digest(answer.getLong(1), new BigInteger(answer.getString(2)));
        }
    }
}
