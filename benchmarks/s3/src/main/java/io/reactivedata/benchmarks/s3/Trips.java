package io.reactivedata.benchmarks.s3;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.max;
import static io.reactivedata.expr.Expressions.sum;
import static java.util.Objects.requireNonNull;

import io.reactivedata.Dataset;
import io.reactivedata.block.Row;
import io.reactivedata.csv.Csv;
import io.reactivedata.expr.Expr;
import io.reactivedata.files.FileSink;
import io.reactivedata.files.FileSource;
import io.reactivedata.files.SaveMode;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.s3.S3Connection;
import java.util.List;

/** Generated rows in one format in a bucket. Every read is checked against the rows themselves. */
final class Trips {
    private final String format;
    private final Dataset<Row> rows;
    private final Row expected;
    private final FileSource<?> source;
    private final FileSink<?> sink;
    private long bytes;

    private Trips(String format, Dataset<Row> rows, FileSource<?> source, FileSink<?> sink, S3Connection connection) {
        this.format = format;
        this.rows = rows;
        this.expected = digest(rows);
        this.source = source.connection("store", connection);
        this.sink = sink.connection("store", connection).mode(SaveMode.OVERWRITE);
    }

    static List<Trips> inEachFormat(long count, String bucket, S3Connection connection) {
        Dataset<Row> rows = Dataset.range(count)
                .withColumn("rider", scattered(2_654_435_761L, 1_000_003))
                .withColumn("cents", scattered(40_503, 99_991))
                .withColumn("place", scattered(6_700_417, 4_294_967_291L))
                .withColumn("km", scattered(7_919, 50_021).div(100.0));
        return List.of(
                new Trips(
                        "Parquet",
                        rows,
                        Parquet.source(bucket + "/parquet"),
                        Parquet.sink(bucket + "/parquet"),
                        connection),
                new Trips("CSV", rows, Csv.source(bucket + "/csv"), Csv.sink(bucket + "/csv"), connection));
    }

    private static Expr scattered(long factor, long range) {
        return col("id").times(factor).mod(range);
    }

    private static Row digest(Dataset<Row> rows) {
        return requireNonNull(rows.aggregate(sum("id"), sum("rider"), sum("cents"), sum("place"), max("km"))
                .rows()
                .blockLast());
    }

    String format() {
        return format;
    }

    long bytes() {
        return bytes;
    }

    void write() {
        bytes = requireNonNull(rows.write(sink).execute().block()).bytes();
    }

    void read() {
        Row found = digest(Dataset.read(source));
        if (!found.equals(expected)) {
            throw new IllegalStateException("Cannot trust the figures: read " + found + ", but wrote " + expected);
        }
    }
}
