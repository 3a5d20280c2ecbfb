package io.reactivedata.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Conversions;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An in-memory DuckDB, as the judge of what a query should return. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("set threads = 1");
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public void create(String table, Block block) throws SQLException {
        Schema schema = block.schema();
        String rows = IntStream.range(0, block.rowCount())
                .mapToObj(row -> IntStream.range(0, schema.size())
                        .mapToObj(i -> sql(block.row(row).get(i), schema.type(i)))
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        execute("create table " + table + " as from (values " + rows + ") v(" + String.join(", ", schema.names())
                + ")");
    }

    /** Returns the rows of a query, read as the given types. */
    public List<List<Object>> rows(String query, Schema schema) throws SQLException {
        List<List<Object>> all = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select columns(*)::varchar from (" + query + ")")) {
            assertThat(rows.getMetaData().getColumnCount()).isEqualTo(schema.size());
            while (rows.next()) {
                List<Object> values = new ArrayList<>();
                for (int i = 0; i < schema.size(); i++) {
                    String text = rows.getString(i + 1);
                    values.add(text == null ? null : parse(text, schema.type(i)));
                }
                all.add(values);
            }
        }
        return all;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    public static String sqlType(DataType type) {
        return switch (type.kind()) {
            case LONG -> "bigint";
            case TIMESTAMP -> "timestamp";
            default -> type.toString();
        };
    }

    public static String sql(Object value, DataType type) {
        Object text = Conversions.convert(Column.constant(type, value, 1), type, DataType.STRING)
                .value(DataType.STRING, 0);
        return (text == null ? "null" : "'" + text + "'") + "::" + sqlType(type);
    }

    private static Object parse(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT, LONG, DECIMAL -> new BigDecimal(text);
            case FLOAT, DOUBLE -> Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
            case DATE, TIMESTAMP -> LocalDateTime.parse(text.contains(" ") ? text.replace(' ', 'T') : text + "T00:00");
            default -> text;
        };
    }

    /** Lets equal values of different types be equal, and doubles differ in their last digits. */
    public static List<Object> normalized(List<Object> values) {
        return values.stream().map(DuckDb::normalized).toList();
    }

    private static Object normalized(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return String.format(Locale.ROOT, "%.11e", ((Number) value).doubleValue() + 0.0);
        } else if (value instanceof Number number) {
            return new BigDecimal(number.toString()).stripTrailingZeros();
        }
        return value instanceof LocalDate date ? date.atStartOfDay() : value;
    }
}
