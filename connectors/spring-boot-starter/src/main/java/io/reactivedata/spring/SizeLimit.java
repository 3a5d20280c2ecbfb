package io.reactivedata.spring;

import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.util.unit.DataSize;
import reactor.core.publisher.Flux;

/** The most bytes of an upload. */
record SizeLimit(DataSize most) {
    /** Returns a body that fails as it passes the limit, and throws at once if its stated length does. */
    Flux<DataBuffer> bodyOf(ReactiveHttpInputMessage message) {
        if (message.getHeaders().getContentLength() > most.toBytes()) {
            throw UploadRefusedException.largerThan(most.toBytes());
        }
        AtomicLong seen = new AtomicLong();
        return message.getBody()
                .<DataBuffer>handle((buffer, sink) -> {
                    if (seen.addAndGet(buffer.readableByteCount()) <= most.toBytes()) {
                        sink.next(buffer);
                    } else {
                        DataBufferUtils.release(buffer);
                        sink.error(UploadRefusedException.largerThan(most.toBytes()));
                    }
                })
                // A method reference would name a superclass that Spring 6 lacks.
                .doOnDiscard(DataBuffer.class, buffer -> DataBufferUtils.release(buffer));
    }
}
