package io.reactivedata.text.internal;

import io.reactivedata.connector.RunScope;
import io.reactivedata.files.ByteRange;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;

/** The text of a file or stream, as UTF-8. Offsets count its decoded bytes. */
record TextFile(RawInput input, TextForm form, TextOptions options) implements Serializable {
    /** Small enough for the L2 cache, and not humongous to G1. */
    static final int BUFFER_BYTES = 256 << 10;

    /** Tells whether the text has a known {@link #size}, and can be opened at any offset without reading up to it. */
    boolean isSeekable() {
        return form.isPlain() && !input.isStream();
    }

    /** A small file is over before help would pay, and a stream's sender may stall. */
    private boolean decodesAhead() {
        return !form.isPlain() && input.size() > BUFFER_BYTES;
    }

    /** Returns the memory that a reader holds besides its buffers. */
    int readAheadBytes() {
        return input.readAheadBytes() + (decodesAhead() ? DecodedAhead.MOST_CHUNKS * BUFFER_BYTES : 0);
    }

    long size() {
        return input.size() - form.markBytes();
    }

    /** Opens the text at an offset, with a buffer that suits reading about so many bytes. */
    TextBuffer open(long offset, long expectedBytes) throws IOException {
        long wanted = isSeekable() ? Math.min(expectedBytes, size() - offset + 1) : expectedBytes;
        // The last buffer reaches past what is wanted.
        InputStream text = isSeekable() && wanted > BUFFER_BYTES
                ? input.stream(form.markBytes() + offset, wanted + BUFFER_BYTES)
                : stream(offset);
        if (wanted > BUFFER_BYTES && decodesAhead()) {
            text = new DecodedAhead(text, RunScope.current(), input.readAheadBytes() > 0, BUFFER_BYTES);
        }
        return new TextBuffer(this, text, offset, (int) Math.min(wanted, BUFFER_BYTES));
    }

    InputStream stream(long offset) throws IOException {
        if (isSeekable()) {
            return input.stream(form.markBytes() + offset);
        }
        InputStream text = form.decode(input, options);
        try {
            text.skipNBytes(offset);
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** Reads windows of a text that {@link #isSeekable}, side by side if it is far away. */
    List<byte[]> windows(List<Long> offsets, int length) throws IOException {
        return input.read(offsets.stream()
                .map(offset -> new ByteRange(form.markBytes() + offset, form.markBytes() + offset + length))
                .toList());
    }

    TextFile over(RawInput sameBytes) {
        return new TextFile(sameBytes, form, options);
    }
}
