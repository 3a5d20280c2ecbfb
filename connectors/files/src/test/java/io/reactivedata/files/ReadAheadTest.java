package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.files.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class ReadAheadTest {
    private static final int SIZE = 3 << 20;
    private static final int MOST_BYTES = 512 << 10;

    private final byte[] content = new byte[SIZE];
    private final List<Integer> fetched = new ArrayList<>();
    private final ReadAhead reader = new ReadAhead(new InMemory(), SIZE, MOST_BYTES);

    @Test
    void anyReadGivesItsBytesWhateverWasAnnounced() throws IOException {
        Random random = new Random(7);
        random.nextBytes(content);
        for (int round = 0; round < 100; round++) {
            List<ByteRange> ranges = random.ints(1 + random.nextInt(8), 0, SIZE)
                    .mapToObj(start ->
                            new ByteRange(start, Math.min(SIZE, start + random.nextInt(1 << random.nextInt(21)))))
                    .toList();
            reader.expect(ranges);
            long[] positions = ranges.stream().mapToLong(ByteRange::start).toArray();
            for (int read = 0; read < 30; read++) {
                int lane = random.nextInt(positions.length);
                int start = (int) Math.max(0, positions[lane] - random.nextInt(100));
                ByteBuffer into = ByteBuffer.allocate(Math.min(SIZE - start, random.nextInt(1 << random.nextInt(18))));

                reader.read(start, into);

                assertThat(into.flip().mismatch(ByteBuffer.wrap(content, start, into.capacity())))
                        .isEqualTo(-1);
                positions[lane] = (long) start + into.capacity();
            }
        }
    }

    @Test
    void smallReadsInOrderFetchEachByteOnceInGrowingRanges() throws IOException {
        for (int position = 0; position < SIZE - 1000; position += 1000) {
            reader.read(position, ByteBuffer.allocate(1000));
        }

        assertThat(fetched).hasSizeLessThan(25).allMatch(bytes -> bytes <= MOST_BYTES);
        assertThat(fetched.stream().mapToInt(bytes -> bytes).sum()).isEqualTo(SIZE);
    }

    private final class InMemory implements StoredFile {
        @Override
        public Mono<Void> read(long position, ByteBuffer into) {
            return Mono.fromRunnable(() -> {
                fetched.add(into.remaining());
                into.put(content, (int) position, into.remaining());
            });
        }

        @Override
        public void close() {}
    }
}
