package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Workload;
import java.util.Locale;

/** The engines. Their classes are named and not linked, since each is loaded only in its own JVM. */
enum Entrant {
    REACTIVE_DATA("contenders.ReactiveDataContender"),
    DUCKDB("contenders.DuckDbContender"),
    SPARK("spark.SparkContender"),
    PARQUET_AVRO("contenders.AvroContender");

    private final String contender;

    Entrant(String contender) {
        this.contender = contender;
    }

    String contenderClass() {
        return "io.reactivedata.benchmarks." + contender;
    }

    boolean enters(Workload job) {
        return switch (this) {
            case REACTIVE_DATA, DUCKDB -> true;
            case SPARK -> job != Workload.SMALL_PARQUET && job != Workload.SMALL_CSV;
            case PARQUET_AVRO -> job == Workload.ETL || job == Workload.RECORDS;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
