package io.reactivedata.benchmarks.load;

/** A format that clients ask for. Its name is the extension by which DuckDB knows it. */
enum ExportFormat {
    PARQUET("application/vnd.apache.parquet"),
    CSV("text/csv"),
    NDJSON("application/x-ndjson"),
    JSON("application/json");

    final String mediaType;

    ExportFormat(String mediaType) {
        this.mediaType = mediaType;
    }
}
