package io.reactivedata.json;

/** Where a column's type came from, which decides how strictly it is read. */
enum Origin {
    /** A value must be of the JSON type that was seen, and a key that was not seen is an error. */
    SAMPLE,
    /** A string may spell a number. A key that was not seen is an error, since the record may want it. */
    RECORD,
    /** A string may spell a number, and other keys are ignored. */
    OPTION
}
