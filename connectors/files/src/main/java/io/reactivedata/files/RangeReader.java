package io.reactivedata.files;

import io.reactivedata.error.ReadException;
import io.reactivedata.files.store.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open {@link InputFile}. Reads block, may run at once, and fail with a {@link ReadException} that names the file. */
public final class RangeReader implements Closeable {
    private final InputFile file;
    private final StoredFile stored;
    private final @Nullable ReadAhead readAhead;

    RangeReader(InputFile file, StoredFile stored) {
        this.file = file;
        this.stored = stored;
        this.readAhead = file.readAheadBytes() == 0 ? null : new ReadAhead(stored, file.size(), file.readAheadBytes());
    }

    public InputFile file() {
        return file;
    }

    /** Announces ranges that will each be read from their start on, so that a far-away store can fetch them together. */
    public void expect(List<ByteRange> ranges) {
        ranges.forEach(range -> checkRange(range.start(), range.length()));
        try {
            if (readAhead != null) {
                readAhead.expect(ranges);
            }
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    /** Returns a range, which is checked against the file's size before anything is allocated. */
    public byte[] read(long position, int length) throws IOException {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    /** Reads exactly {@code length} bytes into an array. */
    public void read(long position, byte[] into, int offset, int length) throws IOException {
        read(position, ByteBuffer.wrap(into, offset, length));
    }

    /** Fills the rest of a buffer. */
    public void read(long position, ByteBuffer into) throws IOException {
        checkRange(position, into.remaining());
        try {
            if (readAhead == null) {
                Io.await(stored.read(position, into));
            } else {
                readAhead.read(position, into);
            }
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    private void checkRange(long position, long length) {
        if (position < 0 || length < 0 || length > file.size() - position) {
            throw new ReadException("Cannot read " + length + " bytes at offset " + position + " of " + file
                    + ", which has " + file.size() + ": the file is damaged or cut short");
        }
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }

    /** Returns a stream that closes this reader. */
    InputStream asStream(long start) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                return position == file.size() ? -1 : RangeReader.this.read(position++, 1)[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = Math.min(length, available());
                if (count == 0) {
                    return length == 0 ? 0 : -1;
                }
                RangeReader.this.read(position, into, offset, count);
                position += count;
                return count;
            }

            @Override
            public long skip(long count) {
                long skipped = Math.max(0, Math.min(count, file.size() - position));
                position += skipped;
                return skipped;
            }

            @Override
            public int available() {
                return (int) Math.min(Integer.MAX_VALUE, file.size() - position);
            }

            @Override
            public void close() throws IOException {
                RangeReader.this.close();
            }
        };
    }
}
