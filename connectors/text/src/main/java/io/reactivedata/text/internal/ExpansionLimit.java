package io.reactivedata.text.internal;

import com.github.luben.zstd.ZstdIOException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;

/** Decompressed bytes, up to a limit. */
final class ExpansionLimit extends ChunkStream {
    private final InputStream expanded;
    private final long limit;
    private long total;

    ExpansionLimit(InputStream expanded, long limit) {
        this.expanded = expanded;
        this.limit = limit;
    }

    @Override
    int readChunk(byte[] into, int offset, int length) throws IOException {
        int count;
        try {
            count = expanded.read(into, offset, length);
        } catch (ZipException | ZstdIOException e) {
            throw new IOException("its compressed data is damaged or cut short (" + e.getMessage() + ")", e);
        }
        total += Math.max(0, count);
        if (total > limit) {
            throw new IOException("it expands to more than " + limit + " bytes. Raise maxDecompressedBytes to read it");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        expanded.close();
    }
}
