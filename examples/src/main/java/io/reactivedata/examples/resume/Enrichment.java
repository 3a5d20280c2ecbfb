package io.reactivedata.examples.resume;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Write;
import io.reactivedata.csv.Csv;
import io.reactivedata.files.SaveMode;
import io.reactivedata.function.RowFunction;
import io.reactivedata.parquet.Parquet;
import java.nio.file.Path;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** The job: orders from CSV, each priced by a slow call, to Parquet. Running it again on the same folder resumes it. */
final class Enrichment {
    static final int ORDERS = 6000;

    record Order(long id, int items) {}

    record PricedOrder(long id, int items, long cents) {}

    private Enrichment() {}

    static Job job(Path folder, RowFunction<Order, Mono<PricedOrder>> pricing) {
        Write<PricedOrder> priced = Dataset.read(
                        Csv.source(folder.resolve("orders").toString()))
                .as(Order.class)
                .mapAsync(PricedOrder.class, pricing)
                .write(Parquet.sink(folder.resolve("priced").toString()));
        return Job.of(priced).checkpoint(folder.resolve("checkpoint")).every(Duration.ofMillis(500));
    }

    /** Stands for a call to another service. */
    static Mono<PricedOrder> price(Order order) {
        return Mono.delay(Duration.ofMillis(10))
                .thenReturn(new PricedOrder(order.id(), order.items(), 250L * order.items()));
    }

    /** Makes up the input, unless it is there. */
    static void writeOrders(Path folder) {
        Dataset.range(ORDERS)
                .as(Long.class)
                .map(Order.class, id -> new Order(id, 1 + (int) (id % 9)))
                .write(Csv.sink(folder.resolve("orders").toString()).mode(SaveMode.IGNORE))
                .execute()
                .block();
    }
}
