package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.connector.StreamEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what would be one file as a stream, so that a format needs no second encoder. */
public final class EncodedStream<C> implements StreamEncoder<C> {
    /** Servers queue a number of buffers for a slow client, whatever their size. */
    private static final int BUFFER_BYTES = 32 << 10;

    private final FileEncoder<C> encoder;
    private final long chunkBytes;
    private final boolean fillsChunks;
    private final Pending out = new Pending();
    private @Nullable FileAppender<C> appender;

    /** Takes the values of {@link #chunkBytes} and {@link #fillsChunks}. */
    public EncodedStream(FileEncoder<C> encoder, long chunkBytes, boolean fillsChunks) {
        this.encoder = encoder;
        this.chunkBytes = chunkBytes;
        this.fillsChunks = fillsChunks;
    }

    @Override
    public int chunkRows() {
        return encoder.chunkRows();
    }

    @Override
    public long chunkBytes() {
        return chunkBytes;
    }

    @Override
    public boolean fillsChunks() {
        return fillsChunks;
    }

    @Override
    public C encode(List<Block> chunk) throws IOException {
        return encoder.encode(chunk);
    }

    @Override
    public List<ByteBuffer> append(C encoded) throws IOException {
        appender().append(encoded);
        return out.take();
    }

    @Override
    public List<ByteBuffer> finish() throws IOException {
        appender().finish();
        return out.take();
    }

    private FileAppender<C> appender() throws IOException {
        if (appender == null) {
            appender = encoder.start(out);
        }
        return appender;
    }

    /** The bytes that have been written and not yet taken. */
    private static final class Pending extends FileOutput {
        private Deque<ByteBuffer> buffers = new ArrayDeque<>();
        private long position;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int done = 0; done < length; ) {
                if (buffers.isEmpty() || !buffers.getLast().hasRemaining()) {
                    buffers.add(ByteBuffer.allocate(BUFFER_BYTES));
                }
                int count = Math.min(length - done, buffers.getLast().remaining());
                buffers.getLast().put(bytes, offset + done, count);
                done += count;
            }
            position += length;
        }

        @Override
        public long position() {
            return position;
        }

        /** Each buffer is the whole of its array. */
        List<ByteBuffer> take() {
            List<ByteBuffer> taken = buffers.stream()
                    .map(buffer -> buffer.hasRemaining()
                            ? ByteBuffer.allocate(buffer.position())
                                    .put(buffer.flip())
                                    .flip()
                            : buffer.flip())
                    .toList();
            buffers = new ArrayDeque<>();
            return taken;
        }
    }
}
