package io.reactivedata.internal.bind;

import static io.reactivedata.block.DataType.DATE;
import static io.reactivedata.block.DataType.DOUBLE;
import static io.reactivedata.block.DataType.INT;
import static io.reactivedata.block.DataType.LONG;
import static io.reactivedata.block.DataType.STRING;
import static io.reactivedata.block.DataType.list;
import static io.reactivedata.block.DataType.map;
import static io.reactivedata.block.DataType.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The engine converts columns to the fields that a binding asks for. */
class ConversionTest {
    private record Stop(long stopId, Optional<String> note) {}

    @Test
    void nestedColumnsAreMatchedDroppedAndWidened() {
        record Route(List<Stop> stops, Map<Long, BigDecimal> fares, LocalDateTime validUntil) {}
        Schema stop = Schema.of("NOTE", DataType.NULL).and("unused", STRING).and("stop_id", INT);
        Schema route =
                Schema.of("valid until", DATE).and("Stops", list(struct(stop))).and("fares", map(INT, LONG));
        LocalDate never = LocalDate.of(9999, 12, 31);

        assertThat(as(
                        Route.class,
                        Row.of(route, never, List.of(Row.of(stop, null, "x", 7)), Map.of(1, Long.MAX_VALUE))))
                .isEqualTo(new Route(
                        List.of(new Stop(7, Optional.empty())),
                        Map.of(1L, BigDecimal.valueOf(Long.MAX_VALUE)),
                        never.atStartOfDay()));
    }

    @Test
    void aNumberIsNarrowedOnlyWithoutLoss() {
        Schema stop = Schema.of("stop_id", DOUBLE).and("note", STRING);

        assertThat(as(Stop.class, Row.of(stop, 2.0, "x"))).isEqualTo(new Stop(2, Optional.of("x")));
        assertThatThrownBy(() -> as(Stop.class, Row.of(stop, 2.5, "x")))
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("stop_id", "2.5");
    }

    @Test
    void recordsOfOneClassUniteWhereverTheyCameFrom() {
        record Leg(Stop from) {}
        Schema stop = Schema.of("STOP_ID", INT).and("note", STRING);
        Schema leg = Schema.of("from", struct(stop));
        Leg made = new Leg(new Stop(2, Optional.empty()));

        Dataset<Leg> read =
                Dataset.of(leg, List.of(Row.of(leg, Row.of(stop, 1, "x")))).as(Leg.class);

        assertThat(read.union(Dataset.of(Leg.class, List.of(made)))
                        .rows()
                        .collectList()
                        .block())
                .containsExactly(new Leg(new Stop(1, Optional.of("x"))), made);
    }

    private static <T> T as(Class<T> type, Row row) {
        return Dataset.of(row.schema(), List.of(row)).as(type).rows().single().block();
    }
}
