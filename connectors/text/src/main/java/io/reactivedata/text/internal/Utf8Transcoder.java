package io.reactivedata.text.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Text in another charset, as UTF-8. Bytes that are not valid in that charset are an error. */
final class Utf8Transcoder extends ChunkStream {
    private static final int BUFFER_CHARS = 1 << 13;
    private static final int MOST_BYTES_PER_CHAR = 3;

    private final Charset charset;
    private final Reader reader;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_CHARS);
    private final ByteBuffer bytes =
            ByteBuffer.allocate(MOST_BYTES_PER_CHAR * BUFFER_CHARS).limit(0);
    private boolean ended;

    Utf8Transcoder(InputStream encoded, Charset charset) {
        this.charset = charset;
        reader = new InputStreamReader(encoded, charset.newDecoder());
    }

    @Override
    int readChunk(byte[] into, int offset, int length) throws IOException {
        while (!bytes.hasRemaining() && !ended) {
            transcodeMore();
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(into, offset, count);
        return count == 0 ? -1 : count;
    }

    private void transcodeMore() throws IOException {
        try {
            ended = reader.read(chars) < 0;
            CoderResult result = encoder.encode(chars.flip(), bytes.clear(), ended);
            if (result.isError()) {
                result.throwException();
            }
            chars.compact();
            bytes.flip();
        } catch (CharacterCodingException e) {
            throw new IOException("it has bytes that are not " + charset + ". Set encoding to its charset", e);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
