package io.reactivedata.record;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the digits of a {@code BigDecimal} or {@code BigInteger} component, or of those in its list, map or optional. A
 * value that does not fit is an error; none is rounded.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Decimal {
    /** The number of digits in all. */
    int precision();

    /** The number of digits after the point. */
    int scale() default 0;
}
