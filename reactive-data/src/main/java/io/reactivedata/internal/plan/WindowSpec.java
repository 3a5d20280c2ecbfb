package io.reactivedata.internal.plan;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import java.io.Serializable;
import java.time.Duration;

/**
 * Tumbling windows over a column.
 *
 * @param lateness how far event time must have passed a window's end for it to close
 * @param idleAfter how long a silent lane of a stream holds event time back
 */
public record WindowSpec(String column, Duration size, Duration lateness, Duration idleAfter) implements Serializable {
    public static final Duration DEFAULT_IDLE_AFTER = Duration.ofMinutes(1);

    public WindowSpec {
        if (size.isNegative() || size.isZero() || lateness.isNegative() || idleAfter.isNegative()) {
            throw new IllegalArgumentException("Cannot make windows of " + size + " that allow " + lateness
                    + " of lateness and " + idleAfter + " of silence");
        }
    }

    /** Counts a duration in the ticks of the column. */
    public long ticks(Duration duration, Schema input) {
        DataType type = input.field(column).type();
        if (type.kind() != DataKind.INSTANT && type.kind() != DataKind.TIMESTAMP) {
            throw new SchemaException(
                    "Cannot make windows over '" + column + "': it is " + type + ", not an instant or timestamp");
        }
        try {
            return type.unit().ticks(duration.getSeconds(), duration.getNano());
        } catch (ArithmeticException e) {
            throw new SchemaException("Cannot count " + duration + " in '" + column + "', which is " + type, e);
        }
    }

    @Override
    public String toString() {
        return "tumbling(" + column + ", " + size + (lateness.isZero() ? "" : ", lateness " + lateness) + ")";
    }
}
