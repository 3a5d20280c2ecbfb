package io.reactivedata.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class MonitorTest extends ServerFixture {
    @Autowired
    MeterRegistry meters;

    @Test
    void metersCountRunsAndRows() throws Exception {
        double before = meters.get("reactive.data.rows.read").counter().count();

        get("/many?rows=12345", CSV);
        get("/missing", CSV);

        eventually(() -> {
            assertThat(meters.get("reactive.data.rows.read").counter().count()).isGreaterThanOrEqualTo(before + 12345);
            assertThat(meters.find("reactive.data.run")
                            .tags("status", "finished", "error", "none")
                            .timer())
                    .isNotNull();
            assertThat(meters.find("reactive.data.run")
                            .tags("status", "failed", "error", "ReadException")
                            .timer())
                    .isNotNull();
        });
        assertThat(meters.get("reactive.data.memory.budget").gauge().value()).isEqualTo(32 << 20);
    }

    @Test
    void aRunIsObservedAsAChildOfItsRequest(@Autowired ObservationRegistry registry) throws Exception {
        Queue<Observation.Context> stopped = new ConcurrentLinkedQueue<>();
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return "reactive.data.run".equals(context.getName());
            }

            @Override
            public void onStop(Observation.Context context) {
                stopped.add(context);
            }
        });

        get("/many?rows=77", CSV);

        eventually(() -> assertThat(stopped).anySatisfy(run -> {
            assertThat(run.getHighCardinalityKeyValue("rows.read").getValue()).isEqualTo("77");
            assertThat(run.getParentObservation().getContextView().getName()).isEqualTo("http.server.requests");
        }));
    }

    @Test
    void theEndpointListsRunsAndDetailsOne() throws Exception {
        get("/many?rows=55", CSV);

        JsonNode overview = json(get("/actuator/runs", JSON));
        JsonNode latest = overview.get("runs").get(0);
        JsonNode detail = json(get("/actuator/runs/" + latest.get("id"), JSON));

        assertThat(overview.at("/engine/threads").asInt()).isEqualTo(2);
        assertThat(latest.get("status").asString()).isEqualTo("FINISHED");
        assertThat(latest.get("rowsRead").asLong()).isEqualTo(55);
        assertThat(latest.get("elapsed").asString()).startsWith("PT");
        assertThat(detail.at("/operators/0/expectedRows").asLong()).isEqualTo(55);
        assertThat(get("/actuator/runs/999999", JSON).statusCode()).isEqualTo(404);
    }
}
