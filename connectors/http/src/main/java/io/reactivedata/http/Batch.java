package io.reactivedata.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.connector.StreamEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Some rows as one document. */
record Batch(ByteBuffer body, long rows) {
    static <C> Batch of(StreamEncoder<C> encoder, List<Block> blocks) throws IOException {
        List<ByteBuffer> pieces = new ArrayList<>(encoder.append(encoder.encode(blocks)));
        pieces.addAll(encoder.finish());
        ByteBuffer body = ByteBuffer.allocate(
                pieces.stream().mapToInt(ByteBuffer::remaining).sum());
        pieces.forEach(body::put);
        return new Batch(body.flip(), blocks.stream().mapToLong(Block::rowCount).sum());
    }

    /**
     * Returns a UUID that stands for these bytes at one place in a write. Other rows at that place get another, so that a
     * server never drops them as a repeat.
     */
    String key(String place) {
        MessageDigest digest = Versions.newDigest();
        digest.update((place + "\n").getBytes(UTF_8));
        digest.update(body.duplicate());
        return UUID.nameUUIDFromBytes(digest.digest()).toString();
    }
}
