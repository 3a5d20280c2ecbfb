package io.reactivedata.examples.service;

import java.time.LocalDate;
import java.util.List;

record Trip(long id, LocalDate day, String city, double km) {
    private static final List<String> CITIES = List.of("Basel", "Bern", "Genève", "Lugano", "Zürich");

    static Trip madeUp(long id) {
        return new Trip(
                id,
                LocalDate.of(2025, 1, 1).plusDays(id % 365),
                CITIES.get((int) (id / 7 % CITIES.size())),
                (double) (id * 7919 % 500) / 10);
    }
}
