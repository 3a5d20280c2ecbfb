package io.reactivedata.block;

/** Which flat column holds a type. A kernel switches on this once per block. */
public enum Storage {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BYTES,
    LIST,
    STRUCT
}
