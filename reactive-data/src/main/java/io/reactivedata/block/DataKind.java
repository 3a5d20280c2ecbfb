package io.reactivedata.block;

/** The families of {@link DataType}. Each says what {@link Row#get} returns, and how a flat column holds it. */
public enum DataKind {
    /** Only ever null; a {@link BooleanColumn}. It widens to any other type. */
    NULL,
    /** {@code Boolean}; a {@link BooleanColumn}. */
    BOOLEAN,
    /** {@code Integer}; an {@link IntColumn}. */
    INT,
    /** {@code Long}; a {@link LongColumn}. */
    LONG,
    /** {@code Float}; a {@link FloatColumn}. */
    FLOAT,
    /** {@code Double}; a {@link DoubleColumn}. */
    DOUBLE,
    /**
     * {@code BigDecimal}; unscaled values in a {@link LongColumn} up to 18 digits, and beyond that in a
     * {@link BytesColumn} as {@code BigInteger.toByteArray} gives them.
     */
    DECIMAL,
    /** {@code String}; UTF-8 in a {@link BytesColumn}. */
    STRING,
    /** {@code byte[]}; a {@link BytesColumn}. */
    BINARY,
    /** {@code UUID}; 16 big-endian bytes in a {@link BytesColumn}. */
    UUID,
    /** {@code LocalDate}; days since 1970 in an {@link IntColumn}. */
    DATE,
    /** {@code LocalTime}; ticks since midnight in a {@link LongColumn}. */
    TIME,
    /** {@code LocalDateTime}; ticks since 1970 on the wall clock, in a {@link LongColumn}. */
    TIMESTAMP,
    /** {@code Instant}; ticks since 1970 in UTC, in a {@link LongColumn}. */
    INSTANT,
    /** {@code List}; a {@link ListColumn}. */
    LIST,
    /** {@code Map}; a {@link ListColumn} whose elements are a {@link StructColumn} of key and value. */
    MAP,
    /** {@link Row}; a {@link StructColumn}. */
    STRUCT
}
