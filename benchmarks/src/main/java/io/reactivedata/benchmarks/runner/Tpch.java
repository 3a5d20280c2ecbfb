package io.reactivedata.benchmarks.runner;

import static io.reactivedata.benchmarks.jobs.Sql.copyToParquet;
import static io.reactivedata.benchmarks.jobs.Sql.literal;

import io.reactivedata.benchmarks.jobs.Inputs;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.Order;
import io.trino.tpch.OrderGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Makes the inputs. DuckDB writes them, so that no file is laid out to suit our readers. */
public final class Tpch {
    private static final int JSON_ROWS = 2_000_000;
    private static final int SMALL_FILES = 10_000;
    private static final int SMALL_FILE_ROWS = 100;
    private static final String CREATE = """
            CREATE TABLE lineitem (
                orderkey BIGINT, partkey BIGINT, suppkey BIGINT, linenumber INTEGER,
                quantity DOUBLE, extendedprice DOUBLE, discount DOUBLE, tax DOUBLE,
                returnflag VARCHAR, linestatus VARCHAR, shipdate DATE, commitdate DATE, receiptdate DATE,
                shipinstruct VARCHAR, shipmode VARCHAR, comment VARCHAR)""";

    private static final String CREATE_ORDERS = """
            CREATE TABLE orders (
                orderkey BIGINT, custkey BIGINT, orderstatus VARCHAR, totalprice DOUBLE, orderdate DATE,
                orderpriority VARCHAR, clerk VARCHAR, shippriority INTEGER, comment VARCHAR)""";

    private Tpch() {}

    /** Returns the inputs in a folder, after making them unless an earlier call finished that at the same scale. */
    public static Inputs prepare(Path folder, double scale) throws IOException, SQLException {
        Inputs inputs = new Inputs(folder);
        Path finished = folder.resolve("scale.txt");
        if (Files.notExists(finished)) {
            System.err.println("Making TPC-H at scale " + scale + " in " + folder);
            generate(inputs, scale);
            Files.writeString(finished, scale + "\n");
        }
        String found = Files.readString(finished).strip();
        if (!found.equals(Double.toString(scale))) {
            throw new IOException("Cannot use " + folder + " for scale " + scale + ": it holds scale " + found
                    + ". Choose another folder with --data");
        }
        if (Files.notExists(inputs.orders())) {
            generateOrders(inputs.orders(), scale);
        }
        return inputs;
    }

    private static void generateOrders(Path file, double scale) throws IOException, SQLException {
        Path unfinished = file.resolveSibling(file.getFileName() + ".part");
        try (DuckDBConnection db = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = db.createStatement()) {
            sql.execute(CREATE_ORDERS);
            try (DuckDBAppender table = db.createAppender("orders")) {
                for (Order order : new OrderGenerator(scale, 1, 1)) {
                    table.beginRow()
                            .append(order.getOrderKey())
                            .append(order.getCustomerKey())
                            .append(String.valueOf(order.getOrderStatus()))
                            .append(order.getTotalPrice())
                            .appendEpochDays(order.getOrderDate())
                            .append(order.getOrderPriority())
                            .append(order.getClerk())
                            .append(order.getShipPriority())
                            .append(order.getComment())
                            .endRow();
                }
            }
            sql.execute(copyToParquet("FROM orders", unfinished));
        }
        Files.move(unfinished, file);
    }

    private static void generate(Inputs inputs, double scale) throws IOException, SQLException {
        Files.createDirectories(inputs.smallParquet());
        Files.createDirectories(inputs.smallCsv());
        try (DuckDBConnection db = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = db.createStatement()) {
            sql.execute(CREATE);
            load(db, scale);
            sql.execute(copyToParquet("FROM lineitem", inputs.parquet()));
            sql.execute(copyToCsv("FROM lineitem", inputs.csv()));
            sql.execute("COPY (" + rows(0, Math.round(JSON_ROWS * scale)) + ") TO " + literal(inputs.jsonLines())
                    + " (FORMAT json)");
            for (long file = 0; file < Math.ceil(SMALL_FILES * scale); file++) {
                String query = rows(file * SMALL_FILE_ROWS, SMALL_FILE_ROWS);
                String name = String.format(Locale.ROOT, "%06d", file);
                sql.execute(copyToParquet(query, inputs.smallParquet().resolve(name + ".parquet")));
                sql.execute(copyToCsv(query, inputs.smallCsv().resolve(name + ".csv")));
            }
        }
    }

    private static String rows(long first, long count) {
        return "FROM lineitem WHERE rowid >= " + first + " AND rowid < " + (first + count);
    }

    private static String copyToCsv(String query, Path file) {
        return "COPY (" + query + ") TO " + literal(file) + " (FORMAT csv, HEADER)";
    }

    private static void load(DuckDBConnection db, double scale) throws SQLException {
        try (DuckDBAppender table = db.createAppender("lineitem")) {
            for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
                table.beginRow()
                        .append(item.getOrderKey())
                        .append(item.getPartKey())
                        .append(item.getSupplierKey())
                        .append(item.getLineNumber())
                        .append((double) item.getQuantity())
                        .append(item.getExtendedPrice())
                        .append(item.getDiscount())
                        .append(item.getTax())
                        .append(item.getReturnFlag())
                        .append(item.getStatus())
                        .appendEpochDays(item.getShipDate())
                        .appendEpochDays(item.getCommitDate())
                        .appendEpochDays(item.getReceiptDate())
                        .append(item.getShipInstructions())
                        .append(item.getShipMode())
                        .append(item.getComment())
                        .endRow();
            }
        }
    }
}
