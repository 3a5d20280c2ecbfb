package io.reactivedata.files;

import java.io.IOException;

/**
 * Joins encoded chunks into one file. Calls come one at a time. After a failure it is dropped without notice.
 *
 * @param <C> an encoded chunk
 */
public interface FileAppender<C> {
    void append(C chunk) throws IOException;

    /** Writes the footer. A file may have had no chunk. */
    default void finish() throws IOException {}
}
