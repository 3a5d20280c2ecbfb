package io.reactivedata.parquet;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** DuckDB and parquet-java, as independent readers and writers. */
final class Peers {
    private static final PlainParquetConfiguration CONFIGURATION = new PlainParquetConfiguration();

    private Peers() {}

    /** Runs a statement in DuckDB, and returns the rows of its result as text. */
    static List<String> duckDb(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET threads = 1");
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        cells.add(result.getString(i));
                    }
                    rows.add(String.join("|", cells));
                }
            }
        }
        return rows;
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    static List<Group> readWithJava(Path file, FilterCompat.Filter filter) throws IOException {
        ParquetReader.Builder<Group> builder = new ParquetReader.Builder<>(new LocalInputFile(file), CONFIGURATION) {
            @Override
            protected ReadSupport<Group> getReadSupport() {
                return new GroupReadSupport();
            }
        };
        List<Group> rows = new ArrayList<>();
        try (ParquetReader<Group> reader =
                builder.usePageChecksumVerification(true).withFilter(filter).build()) {
            for (Group row = reader.read(); row != null; row = reader.read()) {
                rows.add(row);
            }
        }
        return rows;
    }

    static Path copyWithJava(Path from, Path to, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(from))) {
            return write(to, reader.getFileMetaData().getSchema(), readWithJava(from, FilterCompat.NOOP), options);
        }
    }

    /** Writes a file of the given fields, with a row for each function that fills one. */
    @SafeVarargs
    static Path writeWithJava(Path file, String fields, Consumer<Group>... fillers) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
        List<Group> rows = new ArrayList<>();
        for (Consumer<Group> filler : fillers) {
            Group row = new SimpleGroup(schema);
            filler.accept(row);
            rows.add(row);
        }
        return write(file, schema, rows, options -> options);
    }

    /** Returns small pages of either version, with or without dictionaries that soon overflow. */
    static UnaryOperator<ExampleParquetWriter.Builder> randomLayout(Random random) {
        return options -> options.withWriterVersion(
                        random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                .withDictionaryEncoding(random.nextBoolean())
                .withByteStreamSplitEncoding(random.nextBoolean())
                .withDictionaryPageSize(64 + random.nextInt(2000))
                .withMinRowCountForPageSizeCheck(1)
                .withPageSize(64 + random.nextInt(2000))
                .withPageRowCountLimit(1 + random.nextInt(200))
                .withRowGroupRowCountLimit(100 + random.nextInt(1000));
    }

    private static Path write(
            Path file, MessageType schema, List<Group> rows, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(CONFIGURATION)
                .withType(schema);
        try (ParquetWriter<Group> writer = options.apply(builder).build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        return file;
    }
}
