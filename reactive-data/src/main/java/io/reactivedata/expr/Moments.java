package io.reactivedata.expr;

import io.reactivedata.block.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Moves between dates, timestamps and instants, all seen as in UTC. */
final class Moments {
    private Moments() {}

    static LocalDateTime inUtc(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) value;
    }

    static Object as(LocalDateTime moment, DataType type) {
        return switch (type.kind()) {
            case DATE -> moment.toLocalDate();
            case INSTANT -> moment.toInstant(ZoneOffset.UTC);
            default -> moment;
        };
    }
}
