package io.reactivedata.files;

import io.reactivedata.block.Block;
import java.io.IOException;
import java.util.List;

/**
 * How a format writes rows of one schema. Chunks are encoded on any worker before it is known which file they will join,
 * and are then appended in order.
 *
 * @param <C> an encoded chunk, on the heap
 */
public interface FileEncoder<C> {
    /** Returns the rows that a chunk should have. Partitions and limits on files make some smaller. */
    default int chunkRows() {
        return 1 << 16;
    }

    /** Returns the size in memory at which a chunk should end early. */
    default long chunkBytes() {
        return 16L << 20;
    }

    /** Encodes and compresses at least one row. Called from several threads at once. */
    C encode(List<Block> chunk) throws IOException;

    /** Starts a file and writes its header. Thousands may be open at once, so an appender should hold no buffers. */
    FileAppender<C> start(FileOutput out) throws IOException;
}
