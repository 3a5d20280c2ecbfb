package io.reactivedata.benchmarks.load;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.WriteSummary;
import io.reactivedata.block.Row;
import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import java.io.OutputStream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The server, with the engine's defaults. It prints its port, and ends when its standard input does. */
@EnableAutoConfiguration
@RestController
public class LoadedService {
    private final Engine engine;
    private final String input;
    private final String output;

    LoadedService(Engine engine, @Value("${input}") String input, @Value("${output}") String output) {
        this.engine = engine;
        this.input = input;
        this.output = output;
    }

    public static void main(String[] args) throws IOException {
        try (ConfigurableApplicationContext service = SpringApplication.run(LoadedService.class, args)) {
            System.out.println(Server.READY + service.getEnvironment().getProperty("local.server.port"));
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    @GetMapping("/export")
    Dataset<Row> export() {
        return Dataset.read(Parquet.source(input));
    }

    @PostMapping("/upload")
    Mono<Long> upload(@RequestBody Dataset<Row> rows) {
        return rows.write(Parquet.sink(output)).execute().map(WriteSummary::rows);
    }

    @GetMapping("/ping")
    String ping() {
        return "pong";
    }

    @GetMapping("/held")
    Mono<Held> held() {
        return Mono.fromSupplier(() -> Held.by(engine)).subscribeOn(Schedulers.boundedElastic());
    }

    @GetMapping("/collect")
    Mono<Void> collect() {
        return Mono.<Void>fromRunnable(System::gc).subscribeOn(Schedulers.boundedElastic());
    }
}
