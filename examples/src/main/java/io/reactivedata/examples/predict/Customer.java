package io.reactivedata.examples.predict;

import java.util.List;
import java.util.SplittableRandom;

/** A made-up subscriber, who is likelier to leave the newer they are, the more they pay and the more they complain. */
record Customer(long id, double years, double price, int complaints, boolean left) {
    static final List<String> FEATURES = List.of("years", "price", "complaints");

    static Customer numbered(long id) {
        SplittableRandom random = new SplittableRandom(id);
        double years = random.nextInt(50) / 10.0;
        double price = random.nextInt(10, 50) / 10.0;
        int complaints = random.nextInt(4);
        double logOdds = 1.2 * price + 1.5 * complaints - 1.8 * years - 3;
        return new Customer(id, years, price, complaints, random.nextDouble() < 1 / (1 + Math.exp(-logOdds)));
    }
}
