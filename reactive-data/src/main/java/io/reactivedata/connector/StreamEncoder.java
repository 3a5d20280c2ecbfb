package io.reactivedata.connector;

import io.reactivedata.block.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Writes one document of a {@link DataFormat}. Chunks of rows are encoded on all workers at once, and then appended one at a
 * time in order. The buffers that it returns are on the heap, and are the caller's to keep.
 *
 * @param <C> an encoded chunk
 */
public interface StreamEncoder<C> {
    /** Returns the most rows in a chunk. */
    int chunkRows();

    /** Returns the size in memory at which a chunk ends early. A slow subscriber holds a few, so keep it small. */
    long chunkBytes();

    /** Tells whether a chunk waits for further blocks until it is full. If not, it ends with its block. */
    boolean fillsChunks();

    /** Encodes at least one row. Called from several threads at once. */
    C encode(List<Block> chunk) throws IOException;

    /** Returns the bytes that a chunk adds, which for the first begin with the header. It must be quick and not block. */
    List<ByteBuffer> append(C encoded) throws IOException;

    /** Returns the rest of the document, which is all of it if there was no chunk. */
    List<ByteBuffer> finish() throws IOException;
}
