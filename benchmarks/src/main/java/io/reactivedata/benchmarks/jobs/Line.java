package io.reactivedata.benchmarks.jobs;

import java.time.LocalDate;
import java.util.List;

/** The seven columns of {@code lineitem} that the jobs on records read. */
public record Line(
        long orderKey,
        double quantity,
        double extendedPrice,
        double discount,
        LocalDate shipDate,
        String shipMode,
        String comment) {

    public static final List<String> COLUMNS =
            List.of("orderkey", "quantity", "extendedprice", "discount", "shipdate", "shipmode", "comment");
}
