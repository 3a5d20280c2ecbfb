package io.reactivedata.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Runs;
import io.reactivedata.block.Row;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ReactiveWebApplicationContextRunner;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.web.reactive.function.server.RouterFunction;

class PageTest extends ServerFixture {
    @Test
    void isOffUnlessItsPropertyIsSet() {
        ReactiveWebApplicationContextRunner application = new ReactiveWebApplicationContextRunner()
                .withBean(ServerCodecConfigurer.class, ServerCodecConfigurer::create)
                .withConfiguration(AutoConfigurations.of(
                        ReactiveDataAutoConfiguration.class, ReactiveDataWebAutoConfiguration.class));

        application.run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(RouterFunction.class));
        application
                .withPropertyValues("reactive-data.page.enabled=true")
                .run(context -> assertThat(context).hasSingleBean(RouterFunction.class));
    }

    @Test
    void isServedAtItsPathWithTheRunsOfTheApplication() throws Exception {
        Dataset<Row> ids = Dataset.range(7).on(engine);
        ids.rows().contextWrite(Runs.named("seven")).blockLast();
        long id = engine.latestRun("seven").orElseThrow().id();

        HttpResponse<String> page = get("/ops/runs/", "text/html");

        assertThat(page.body()).startsWith("<!doctype html>");
        assertThat(typeOf(page)).startsWith("text/html");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'");
        assertThat(get("/ops/runs", "*/*").headers().firstValue("Location")).contains("./runs/");
        assertThat(json(get("/ops/runs/api/runs/" + id, "*/*")).path("rowsRead").asInt())
                .isEqualTo(7);
        assertThat(get("/ops/runs/api/runs/" + id + "/lineage", "*/*").body())
                .isEqualTo(ids.lineage().toJson());
    }
}
