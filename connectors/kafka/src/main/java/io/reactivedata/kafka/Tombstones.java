package io.reactivedata.kafka;

/** What becomes of a message without a value, which in a compacted topic deletes its key. */
public enum Tombstones {
    /** It is a row whose values are null. The default for bytes. */
    KEEP,
    /** It is left out. */
    SKIP,
    /** It is a bad row. The default for JSON. */
    REJECT
}
