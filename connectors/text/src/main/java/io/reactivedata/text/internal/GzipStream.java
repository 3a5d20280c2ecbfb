package io.reactivedata.text.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Reads all the members of a gzip file (RFC 1952). The JDK's reader takes a damaged member header, or a stream with no
 * bytes ready, for the end of the file, and so loses rows without a word.
 */
final class GzipStream extends ChunkStream {
    private static final int BUFFER_BYTES = 1 << 14;
    private static final int MAGIC_AND_DEFLATE = 0x088b1f;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int TIME_AND_SYSTEM_BYTES = 6;

    private final InputStream compressed;
    private final ByteBuffer input = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private boolean inMember;

    GzipStream(InputStream compressed) {
        this.compressed = compressed;
    }

    @Override
    int readChunk(byte[] into, int offset, int length) throws IOException {
        while (inMember || startMember()) {
            int count = inflate(into, offset, length);
            crc.update(into, offset, count);
            if (inflater.finished()) {
                endMember();
            }
            if (count > 0) {
                return count;
            }
        }
        return -1;
    }

    private int inflate(byte[] into, int offset, int length) throws IOException {
        requireInput();
        inflater.setInput(input);
        try {
            return inflater.inflate(into, offset, length);
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
    }

    private boolean startMember() throws IOException {
        // Tape archivers pad a file with zeros.
        while (hasInput() && input.get(input.position()) == 0) {
            input.get();
        }
        if (!hasInput()) {
            return false;
        }
        if (readLittleEndian(3) != MAGIC_AND_DEFLATE) {
            throw new ZipException("a gzip header was expected");
        }
        skipRestOfHeader(readLittleEndian(1));
        inflater.reset();
        crc.reset();
        inMember = true;
        return true;
    }

    private void skipRestOfHeader(int flags) throws IOException {
        skipInput(TIME_AND_SYSTEM_BYTES);
        skipInput((flags & HAS_EXTRA) == 0 ? 0 : readLittleEndian(2));
        for (int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
            texts -= readLittleEndian(1) == 0 ? 1 : 0;
        }
        skipInput((flags & HAS_HEADER_CRC) == 0 ? 0 : 2);
    }

    private void endMember() throws IOException {
        if (readLittleEndian(4) != (int) crc.getValue() || readLittleEndian(4) != (int) inflater.getBytesWritten()) {
            throw new ZipException("the checksum does not match");
        }
        inMember = false;
    }

    private void skipInput(int bytes) throws IOException {
        for (int i = 0; i < bytes; i++) {
            requireInput();
            input.get();
        }
    }

    private int readLittleEndian(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            requireInput();
            value |= (input.get() & 0xFF) << (Byte.SIZE * i);
        }
        return value;
    }

    private void requireInput() throws IOException {
        if (!hasInput()) {
            throw new ZipException("it ends too early");
        }
    }

    private boolean hasInput() throws IOException {
        if (!input.hasRemaining()) {
            input.position(0).limit(Math.max(0, compressed.read(input.array())));
        }
        return input.hasRemaining();
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        compressed.close();
    }
}
