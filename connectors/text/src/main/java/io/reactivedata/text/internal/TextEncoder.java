package io.reactivedata.text.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import io.reactivedata.block.Block;
import io.reactivedata.connector.StreamEncoder;
import io.reactivedata.files.EncodedStream;
import io.reactivedata.files.FileAppender;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileOutput;
import io.reactivedata.text.TextCompression;
import io.reactivedata.text.internal.value.ByteText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.GZIPOutputStream;

/** Writes text files. Each chunk is a gzip member or zstd frame of its own, so chunks are compressed in parallel. */
public final class TextEncoder implements FileEncoder<byte[]> {
    private static final long CHUNK_BYTES = 2 << 20;
    private static final long STREAM_CHUNK_BYTES = 128 << 10;
    private static final int GZIP_BUFFER_BYTES = 16 << 10;

    private final TextCompression compression;
    private final byte[] header;
    private final BiConsumer<Block, ByteText> printer;

    /** Takes what every file starts with, which may be nothing, and a printer of rows that any thread may call. */
    public TextEncoder(TextCompression compression, byte[] header, BiConsumer<Block, ByteText> printer) {
        this.compression = compression;
        this.header = header;
        this.printer = printer;
    }

    /** Returns an encoder of one stream, whose chunks are small and leave as soon as their block is there. */
    public static StreamEncoder<?> streaming(FileEncoder<?> encoder) {
        return new EncodedStream<>(encoder, STREAM_CHUNK_BYTES, false);
    }

    /** Returns the compression that a path's name suggests. */
    public static TextCompression compressionOf(String path) {
        if (path.endsWith(TextCompression.GZIP.extension())) {
            return TextCompression.GZIP;
        }
        return path.endsWith(TextCompression.ZSTD.extension()) ? TextCompression.ZSTD : TextCompression.NONE;
    }

    /** Tells whether a name ends with an extension, compressed or not. */
    public static boolean hasExtension(String name, String extension) {
        return name.endsWith(extension + compressionOf(name).extension());
    }

    @Override
    public long chunkBytes() {
        return CHUNK_BYTES;
    }

    @Override
    public byte[] encode(List<Block> chunk) throws IOException {
        long bytes = chunk.stream().mapToLong(Block::bytes).sum();
        ByteText text = new ByteText((int) Math.min(bytes, CHUNK_BYTES));
        chunk.forEach(block -> printer.accept(block, text));
        return compress(text.toArray());
    }

    @Override
    public FileAppender<byte[]> start(FileOutput out) throws IOException {
        out.write(compress(header));
        return out::write;
    }

    private byte[] compress(byte[] text) throws IOException {
        return switch (compression) {
            case NONE -> text;
            case GZIP -> gzip(text);
            case ZSTD -> zstd(text);
        };
    }

    private static byte[] gzip(byte[] text) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member, GZIP_BUFFER_BYTES)) {
            out.write(text);
        }
        return member.toByteArray();
    }

    private static byte[] zstd(byte[] text) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            return context.setChecksum(true).compress(text);
        }
    }
}
