package io.reactivedata.manual;

import io.reactivedata.Dataset;
import java.util.List;
import reactor.core.publisher.Mono;

abstract class OperatorsScene extends Scene {
    record City(String city, String country) {}

    record Score(long customer, double value) {}

    static final class Client {
        Mono<Score> score(Customer customer) {
            return Mono.just(new Score(customer.id(), 0.5));
        }

        Mono<List<Score>> scoreAll(List<Long> ids) {
            return Mono.just(ids.stream().map(id -> new Score(id, 0.5)).toList());
        }
    }

    final Client client = new Client();
    final Dataset<City> cities = Dataset.of(City.class, List.of(new City("Graz", "Austria")));
}
