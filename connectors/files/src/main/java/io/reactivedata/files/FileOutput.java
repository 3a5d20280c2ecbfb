package io.reactivedata.files;

import java.io.OutputStream;

/** The bytes of one file that is being written. Small writes are buffered. Flushing and closing it do nothing. */
public abstract class FileOutput extends OutputStream {
    /** Returns the number of bytes written so far. */
    public abstract long position();
}
