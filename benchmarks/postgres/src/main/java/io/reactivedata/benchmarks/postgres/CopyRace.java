package io.reactivedata.benchmarks.postgres;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.lit;
import static java.util.Objects.requireNonNull;

import io.reactivedata.Dataset;
import io.reactivedata.Snapshot;
import io.reactivedata.Write;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.TickUnit;
import io.reactivedata.expr.Expr;
import io.reactivedata.r2dbc.Database;
import io.reactivedata.test.postgres.PostgresServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/**
 * Loads the same rows through the sink and through a raw COPY, in turns. Both start from memory: the sink from blocks, and
 * the COPY from the finished text, which the server itself has spelled.
 */
public final class CopyRace {
    private static final int WARM_UPS = 2;
    private static final int ROUNDS = 5;
    private static final String DIGEST = "SELECT count(*) || ' ' || sum(hashtext(orders::text)) FROM orders";

    private CopyRace() {}

    public static void main(String[] args) throws Exception {
        long count = args.length > 0 ? Long.parseLong(args[0]) : 2_000_000;
        try (PostgresServer server = PostgresServer.start();
                Connection jdbc = server.connect("postgres");
                Statement sql = jdbc.createStatement();
                Snapshot<Row> rows = requireNonNull(orders(count).materialize().block())) {
            Write<Row> ours = rows.write(Database.at("bench", server.r2dbcUrl("postgres"))
                    .sink("orders")
                    .createTable());
            ours.execute().block();
            String digest = digest(sql);
            CopyManager copy = jdbc.unwrap(PGConnection.class).getCopyAPI();
            ByteArrayOutputStream spelled = new ByteArrayOutputStream();
            copy.copyOut("COPY orders TO STDOUT", spelled);
            byte[] text = spelled.toByteArray();

            List<Double> raw = new ArrayList<>();
            List<Double> sink = new ArrayList<>();
            for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
                raw.add(seconds(sql, () -> copy.copyIn("COPY orders FROM STDIN", new ByteArrayInputStream(text))));
                sink.add(seconds(sql, () -> ours.execute().block()));
            }
            if (!digest.equals(digest(sql)) || !digest.startsWith(count + " ")) {
                throw new IllegalStateException("The table does not hold the rows that were loaded");
            }
            System.out.printf(
                    Locale.ROOT, "%,d rows, %,d MB as text, median of %d%n", count, text.length / 1_000_000, ROUNDS);
            System.out.printf(Locale.ROOT, "raw COPY  %.2f s%nsink      %.2f s%n", median(raw), median(sink));
            System.out.printf(Locale.ROOT, "speed     %.2f of raw COPY (target 0.80)%n", median(raw) / median(sink));
        }
    }

    private static Dataset<Row> orders(long count) {
        Expr id = col("id");
        return Dataset.range(count)
                .withColumn("quantity", id.mod(50).cast(DataType.INT))
                .withColumn(
                        "price", id.mod(99_991).times(new BigDecimal("0.01")).cast(DataType.decimal(12, 2)))
                .withColumn("weight", id.mod(10_007).div(8))
                .withColumn("note", lit("order number ").concat(id.cast(DataType.STRING)))
                .withColumn(
                        "day",
                        lit("20")
                                .concat(id.mod(20).plus(10).cast(DataType.STRING))
                                .concat("-06-15")
                                .cast(DataType.DATE))
                .withColumn("placed", col("day").cast(DataType.instant(TickUnit.MICROS)));
    }

    private static double seconds(Statement sql, Callable<?> load) throws Exception {
        sql.execute("TRUNCATE orders");
        sql.execute("CHECKPOINT");
        long start = System.nanoTime();
        load.call();
        return (System.nanoTime() - start) / 1e9;
    }

    private static String digest(Statement sql) throws SQLException {
        try (ResultSet result = sql.executeQuery(DIGEST)) {
            return result.next() ? result.getString(1) : "";
        }
    }

    private static double median(List<Double> times) {
        return times.stream().skip(WARM_UPS).sorted().toList().get(ROUNDS / 2);
    }
}
