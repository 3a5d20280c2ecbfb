package io.reactivedata.files;

/** What a file sink does about data that is already there. */
public enum SaveMode {
    /** Fails before any row is read. The default. */
    FAIL_IF_EXISTS,
    /** Adds files, if their columns agree with those that are there. */
    APPEND,
    /** Replaces all the data in one commit. If the rows come from the folder itself, only the files that were read go. */
    OVERWRITE,
    /** Replaces the partitions that receive rows, and leaves the others. */
    OVERWRITE_PARTITIONS,
    /** Writes nothing, and succeeds. */
    IGNORE
}
