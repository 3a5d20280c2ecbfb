package io.reactivedata.examples.service;

import static io.reactivedata.expr.Expressions.col;

import io.reactivedata.Dataset;
import io.reactivedata.Runs;
import io.reactivedata.files.SaveMode;
import io.reactivedata.parquet.Parquet;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/trips")
class TripController {
    record Stored(long rows, long bytes) {}

    private final Lake lake;

    TripController(Lake lake) {
        this.lake = lake;
    }

    /** {@code Accept} chooses the format. The filters reach the Parquet reader, which skips what it can. */
    @GetMapping
    Dataset<Trip> export(@RequestParam Optional<String> city, @RequestParam(defaultValue = "0") double minKm) {
        Dataset<Trip> trips = Dataset.read(Parquet.source(lake.folder()))
                .as(Trip.class)
                .filter(col("km").ge(minKm));
        return city.map(name -> trips.filter(col("city").eq(name))).orElse(trips);
    }

    /** Stores all the trips of a body or, if one is bad, none. */
    @PostMapping
    Mono<Stored> upload(@RequestBody Dataset<Trip> trips) {
        return trips.require(col("km").ge(0))
                .write(Parquet.sink(lake.folder()).mode(SaveMode.APPEND))
                .execute()
                .map(summary -> new Stored(summary.rows(), summary.bytes()))
                .contextWrite(Runs.named("upload"));
    }

    @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    Mono<Stored> uploadForm(@RequestPart("file") Dataset<Trip> trips) {
        return upload(trips);
    }
}
