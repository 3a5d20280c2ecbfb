package io.reactivedata.examples.ingest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Independent readers. Both give whole numbers as {@code Long}, and moments as {@code Instant}. */
final class Readers {
    private Readers() {}

    static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    static String table(Path folder) {
        return "read_parquet(" + literal(folder.resolve("*.parquet")) + ")";
    }

    static List<List<Object>> duckDb(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = db.createStatement();
                ResultSet results = sql.executeQuery(query)) {
            int columns = results.getMetaData().getColumnCount();
            while (results.next()) {
                rows.add(row(results, columns));
            }
        }
        return rows;
    }

    static List<Object> row(ResultSet results, int columns) throws SQLException {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
            Object value = results.getObject(column);
            if (value instanceof Integer number) {
                row.add(number.longValue());
            } else {
                row.add(value instanceof OffsetDateTime moment ? moment.toInstant() : value);
            }
        }
        return row;
    }

    /** Reads a folder of flat files, in the order of their names. */
    static void parquetJava(Path folder, Consumer<List<Object>> rows) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                try (ParquetReader<Group> reader = open(file)) {
                    for (Group group = reader.read(); group != null; group = reader.read()) {
                        rows.accept(row(group));
                    }
                }
            }
        }
    }

    private static ParquetReader<Group> open(Path file) throws IOException {
        return new ParquetReader.Builder<Group>(new LocalInputFile(file)) {
            @Override
            protected ReadSupport<Group> getReadSupport() {
                return new GroupReadSupport();
            }
        }.usePageChecksumVerification().build();
    }

    private static List<Object> row(Group group) {
        return IntStream.range(0, group.getType().getFieldCount())
                .mapToObj(column -> group.getFieldRepetitionCount(column) == 0 ? null : value(group, column))
                .toList();
    }

    private static Object value(Group group, int column) {
        PrimitiveType type = group.getType().getType(column).asPrimitiveType();
        if (type.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(group.getInteger(column, 0));
        }
        if (type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp) {
            long ticks = group.getLong(column, 0);
            return switch (timestamp.getUnit()) {
                case MILLIS -> Instant.ofEpochMilli(ticks);
                case MICROS -> Instant.ofEpochSecond(0, ticks * 1000);
                case NANOS -> Instant.ofEpochSecond(0, ticks);
            };
        }
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(column, 0);
            case INT32 -> (long) group.getInteger(column, 0);
            case INT64 -> group.getLong(column, 0);
            case DOUBLE -> group.getDouble(column, 0);
            default -> group.getString(column, 0);
        };
    }
}
