package io.reactivedata.examples.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.event.EventListener;

/** Takes uploads of trips into a folder of Parquet, and exports them. Its arguments are Spring's. */
@SpringBootApplication(proxyBeanMethods = false)
public class Service {
    public static void main(String[] args) {
        SpringApplication.run(Service.class, args);
    }

    @EventListener
    void sayWhatToTry(WebServerInitializedEvent started) {
        System.out.println(
                """
                Listening on URL. Try:
                  curl -H 'Accept: text/csv' -o trips.csv 'URL/trips?city=Bern&minKm=40'
                  curl -H 'Content-Type: text/csv' -X POST -T trips.csv URL/trips
                  curl -F file=@trips.csv URL/trips
                  curl URL/actuator/runs
                and watch the runs in a browser at URL/runs/
                """.replace("URL", "http://127.0.0.1:" + started.getWebServer().getPort()));
    }
}
