package io.reactivedata.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartBufferTest {
    @Test
    void partsKeepTheirBytesOnTheHeapAndPastItsBudget() throws IOException {
        Random random = new Random(7);
        Pages pages = new Pages(3 * Pages.PAGE_BYTES);
        for (int round = 0; round < 2; round++) {
            List<PartBuffer> parts =
                    Stream.generate(() -> new PartBuffer(pages)).limit(5).toList();
            List<ByteArrayOutputStream> expected =
                    Stream.generate(ByteArrayOutputStream::new).limit(5).toList();
            for (int write = 0; write < 60; write++) {
                byte[] bytes = new byte[random.nextInt(2 * Pages.PAGE_BYTES)];
                random.nextBytes(bytes);
                int part = random.nextInt(parts.size());
                expected.get(part).write(bytes, 0, parts.get(part).take(ByteBuffer.wrap(bytes), 8 * Pages.PAGE_BYTES));
            }
            for (int part = 0; part < parts.size(); part++) {
                ByteBuffer joined = ByteBuffer.allocate(expected.get(part).size());
                Stream.of(parts.get(part).load()).forEach(joined::put);
                assertThat(joined.array()).isEqualTo(expected.get(part).toByteArray());
            }
        }
        pages.close();
    }

    @Test
    void aPartWaitsUntilThoseBeingSentLeaveRoom() {
        UploadRoom room = UploadRoom.enter(new S3Path("bucket", "staging"));
        CompletableFuture<Runnable> huge = room.awaitTurn(1L << 30);
        CompletableFuture<Runnable> next = room.awaitTurn(1);
        assertThat(next).isNotDone();

        huge.join().run();

        assertThat(next).isDone();
        assertThat(room.awaitTurn(1)).isDone();
        room.leave();
    }
}
