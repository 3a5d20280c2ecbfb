package io.reactivedata.parquet.internal.read;

import io.reactivedata.files.RangeReader;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.ThriftReader;
import java.io.IOException;
import java.util.function.Supplier;
import shaded.parquet.org.apache.thrift.TBase;

/** The stretch of a file that was read last. All the columns of a task share it. */
final class FileWindow {
    /** Enough for a header and, where pages are tiny, for some of those. */
    private static final int HEADER_GUESS = 4096;

    private final RangeReader file;
    private final Buffers buffers;
    private byte[] buffer = {};
    private long start;
    private int length;

    /** A header, and where the bytes that it describes begin. */
    record Header<T>(T value, long end) {}

    FileWindow(RangeReader file, Buffers buffers) {
        this.buffers = buffers;
        this.file = file;
    }

    /** Returns a range of the file, until the next call. */
    ByteCursor read(long position, int count) throws IOException {
        if (position < 0 || count < 0 || count > file.file().size() - position) {
            throw FormatException.damaged(count + " bytes at offset " + position + " lie outside it");
        }
        if (held(position) < count || count == 0) {
            buffer = buffers.atLeast(count, buffer);
            file.read(position, buffer, 0, count);
            start = position;
            length = count;
        }
        return new ByteCursor(buffer, (int) (position - start), count);
    }

    /** Parses a structure whose size is not known beforehand, but is at most {@code most}. */
    <T extends TBase<?, ?>> Header<T> header(long position, int most, Supplier<T> empty, String what)
            throws IOException {
        long available = Math.min(most, Math.max(0, file.file().size() - position));
        for (long guess = held(position) > 0 ? held(position) : HEADER_GUESS;
                ;
                guess = Math.max(HEADER_GUESS, 4 * guess)) {
            ByteCursor bytes = read(position, (int) Math.min(guess, available));
            ThriftReader thrift = new ThriftReader(bytes.bytes, bytes.position(), bytes.remaining());
            try {
                T value = thrift.parse(empty.get(), what);
                return new Header<>(value, position + thrift.getBufferPosition() - bytes.position());
            } catch (FormatException e) {
                if (!thrift.ranOut() || guess >= available) {
                    throw e;
                }
            }
        }
    }

    private long held(long position) {
        return position < start ? 0 : Math.max(0, start + length - position);
    }
}
