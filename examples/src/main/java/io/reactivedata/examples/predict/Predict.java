package io.reactivedata.examples.predict;

import static io.reactivedata.expr.Expressions.avg;
import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.when;
import static java.util.Objects.requireNonNull;

import io.reactivedata.Dataset;
import io.reactivedata.Holdout;
import io.reactivedata.Snapshot;
import io.reactivedata.TrainTest;
import io.reactivedata.block.Row;
import io.reactivedata.expr.SortKey;
import io.reactivedata.function.BatchSize;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Trains a model on made-up customers, scores those that were held out, and asks several questions of the scores. */
public final class Predict {
    private static final int DEFAULT_CUSTOMERS = 1_000_000;
    private static final int LEAST_CUSTOMERS = 100;
    private static final int TRAINING_ROWS = 20_000;
    private static final long SEED = 42;

    private Predict() {}

    public static void main(String[] args) throws IOException {
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Returns the exit code. */
    static int run(List<String> args, PrintStream out, PrintStream err) throws IOException {
        long count =
                args.isEmpty() ? DEFAULT_CUSTOMERS : args.get(0).matches("\\d{1,18}") ? Long.parseLong(args.get(0)) : 0;
        if (args.size() > 1 || count < LEAST_CUSTOMERS) {
            err.println("Usage: examples/run predict [CUSTOMERS], with at least " + LEAST_CUSTOMERS + " customers");
            return 2;
        }
        TrainTest<Customer> customers = Dataset.range(count)
                .as(Long.class)
                .map(Customer.class, Customer::numbered)
                .trainTestSplit(Holdout.of(0.2, SEED).stratifiedBy("left"));

        Path model = Files.createTempFile("churn-", ".model");
        try {
            ChurnModel.train(
                    customers
                            .train()
                            .shuffle(SEED)
                            .limit(TRAINING_ROWS)
                            .blocks()
                            .toIterable(1),
                    model);
            try (Snapshot<Row> scores = requireNonNull(
                    scored(customers.test(), model.toString()).materialize().block())) {
                report(scores, out);
            }
        } finally {
            Files.delete(model);
        }
        return 0;
    }

    /** Each worker loads the model once, and gets the customers 512 at a time. */
    private static Dataset<Row> scored(Dataset<Customer> customers, String model) {
        return customers.mapBatches(ChurnModel.SCORES, BatchSize.of(512), () -> ChurnModel.load(Path.of(model)));
    }

    /** Reads the scores three times. They are materialized, so the model does not run again. */
    private static void report(Dataset<Row> scores, PrintStream out) {
        Dataset<Row> judged = scores.withColumn("predicted", col("risk").gt(0.5));
        Row totals = requireNonNull(judged.aggregate(
                        count().as("rows"),
                        avg(when(col("predicted").eq(col("left")), 1).otherwise(0))
                                .as("accuracy"))
                .rows()
                .blockLast());
        out.printf(
                Locale.ROOT,
                "Scored %d customers that the model had not seen: %.1f%% right%n%n",
                totals.getLong("rows"),
                100 * totals.getDouble("accuracy"));
        out.println(judged.groupBy("left", "predicted")
                .aggregate(count().as("customers"))
                .sort("left", "predicted")
                .preview(4)
                .block());
        out.println("\nMost likely to leave:");
        out.println(scores.sort(SortKey.desc("risk")).preview(5).block());
    }
}
