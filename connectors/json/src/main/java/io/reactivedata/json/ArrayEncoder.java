package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.files.FileAppender;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileOutput;
import io.reactivedata.text.TextCompression;
import io.reactivedata.text.internal.TextEncoder;
import java.io.IOException;
import java.util.List;

/** Writes one array with a row on each line. Every row is spelt after a comma, and the first comma becomes the bracket. */
final class ArrayEncoder implements FileEncoder<byte[]> {
    private final TextEncoder rows = new TextEncoder(TextCompression.NONE, new byte[0], JsonPrinters::printElements);

    @Override
    public byte[] encode(List<Block> chunk) throws IOException {
        return rows.encode(chunk);
    }

    @Override
    public FileAppender<byte[]> start(FileOutput out) {
        return new FileAppender<>() {
            @Override
            public void append(byte[] chunk) throws IOException {
                if (out.position() == 0) {
                    chunk[0] = '[';
                }
                out.write(chunk);
            }

            @Override
            public void finish() throws IOException {
                out.write((out.position() == 0 ? "[]\n" : "\n]\n").getBytes(UTF_8));
            }
        };
    }
}
