package io.reactivedata.examples.ingest;

import io.reactivedata.Dataset;
import io.reactivedata.csv.Csv;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Made-up taxi trips, for a run without arguments. */
final class Sample {
    private static final int TRIPS = 1_000_000;
    private static final List<String> CITIES = List.of("Accra", "Lima", "Oslo", "Pune", "Washington, D.C.");
    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);

    private Sample() {}

    record Trip(long id, LocalDate day, String city, double km, Optional<Integer> stars) {}

    /** Writes the trips as a folder of CSV, and returns it. */
    static Path writeTo(Path folder) {
        Dataset.range(TRIPS)
                .as(Long.class)
                .map(Trip.class, Sample::trip)
                .write(Csv.sink(folder.toString()))
                .execute()
                .block();
        return folder;
    }

    private static Trip trip(long id) {
        SplittableRandom random = new SplittableRandom(id);
        return new Trip(
                id,
                FIRST_DAY.plusDays(id * 365 / TRIPS),
                CITIES.get(random.nextInt(CITIES.size())),
                random.nextInt(5, 400) / 10.0,
                random.nextBoolean() ? Optional.of(random.nextInt(1, 6)) : Optional.empty());
    }
}
