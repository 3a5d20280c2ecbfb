package io.reactivedata.record;

import io.reactivedata.block.TickUnit;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the unit of a {@code LocalTime}, {@code LocalDateTime} or {@code Instant} component, or of those in its list, map
 * or optional. The default is nanoseconds, which reach from 1677 to 2262. A finer value is an error; none is rounded.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Resolution {
    TickUnit value();
}
