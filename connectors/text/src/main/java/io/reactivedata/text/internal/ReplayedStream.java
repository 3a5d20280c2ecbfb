package io.reactivedata.text.internal;

import io.reactivedata.error.ReadException;
import io.reactivedata.text.internal.value.ByteText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A stream that can be read once, but whose start can be looked at any number of times before that. */
final class ReplayedStream implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;

    /** Not serializable, and so neither is a plan that reads it. */
    private final InputStream stream;

    /** What has been looked at, until the stream is taken. */
    private @Nullable ByteText seen = new ByteText(0);

    ReplayedStream(String name, InputStream stream) {
        this.name = name;
        this.stream = stream;
    }

    /** Returns a view that keeps whatever is read through it. */
    RawInput prefix() {
        return new View(this, false);
    }

    /** Returns a view that can be opened once. */
    RawInput once() {
        return new View(this, true);
    }

    private synchronized InputStream take() {
        ByteText prefix = seen();
        seen = null;
        return new SequenceInputStream(new ByteArrayInputStream(prefix.data(), 0, prefix.length()), stream);
    }

    private synchronized int peek(int position, byte[] into, int offset, int length) throws IOException {
        ByteText prefix = seen();
        if (position < prefix.length()) {
            int count = Math.min(length, prefix.length() - position);
            System.arraycopy(prefix.data(), position, into, offset, count);
            return count;
        }
        int count = stream.read(into, offset, length);
        prefix.append(into, offset, offset + Math.max(0, count));
        return count;
    }

    private ByteText seen() {
        if (seen == null) {
            throw new ReadException(
                    "Cannot read " + name
                            + " again: it is a stream that can be read only once. Use cache() to keep its rows, or read a file");
        }
        return seen;
    }

    private record View(ReplayedStream source, boolean takes) implements RawInput {
        @Override
        public String name() {
            return source.name;
        }

        @Override
        public long size() {
            return UNKNOWN_SIZE;
        }

        @Override
        public InputStream stream(long start) {
            return takes ? source.take() : new Peeking(source);
        }
    }

    private static final class Peeking extends ChunkStream {
        private final ReplayedStream source;
        private int position;

        Peeking(ReplayedStream source) {
            this.source = source;
        }

        @Override
        int readChunk(byte[] into, int offset, int length) throws IOException {
            int count = source.peek(position, into, offset, length);
            position += Math.max(0, count);
            return count;
        }
    }
}
