package io.reactivedata.files;

import io.reactivedata.error.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where a write's files go, and the rules of its mode there. Called while the folder is locked. */
interface Destination {
    /** Returns the folder that is locked and staged in. */
    String folder();

    /**
     * Looks at what is there, and tells whether there is anything to write.
     *
     * @throws WriteException if the mode forbids the write
     */
    boolean begin() throws IOException;

    /** Has new files sort after one that an earlier run of the job has named. */
    default void goOnAfter(String path) {}

    /** Returns the name of the write's file of a given number. */
    String fileName(long index);

    /** Tells whether a write of no rows has to leave a file, so that the schema can be read. */
    boolean needsFile();

    /**
     * Looks again, and returns the files that the commit removes, or nothing if the commit has been made before.
     *
     * @param added the new files, relative to the folder as the outcome is
     * @throws WriteException if what other writers have done since conflicts with this write
     */
    Optional<List<String>> plan(List<String> added) throws IOException;
}
