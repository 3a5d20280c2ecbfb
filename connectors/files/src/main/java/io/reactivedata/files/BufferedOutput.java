package io.reactivedata.files;

import io.reactivedata.files.store.StagedFile;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Writes to a staged file through a borrowed buffer, which has to be drained before another file uses it. */
final class BufferedOutput extends FileOutput {
    private final StagedFile file;
    private final ByteBuffer buffer;
    private long position;

    BufferedOutput(StagedFile file, ByteBuffer buffer) {
        this.file = file;
        this.buffer = buffer;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(int value) throws IOException {
        if (!buffer.hasRemaining()) {
            drain();
        }
        buffer.put((byte) value);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > buffer.remaining()) {
            drain();
        }
        if (length >= buffer.capacity()) {
            Io.await(file.write(ByteBuffer.wrap(bytes, offset, length)));
        } else {
            buffer.put(bytes, offset, length);
        }
        position += length;
    }

    void drain() throws IOException {
        if (buffer.position() > 0) {
            Io.await(file.write(buffer.flip()));
            buffer.clear();
        }
    }
}
