package io.reactivedata.text.internal;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is read an array at a time. */
abstract class ChunkStream extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. There is room for at least one. */
    abstract int readChunk(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : readChunk(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readChunk(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
