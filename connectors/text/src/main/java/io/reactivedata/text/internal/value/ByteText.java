package io.reactivedata.text.internal.value;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Text that grows, as bytes. */
public final class ByteText {
    private byte[] data;
    private int length;

    public ByteText(int capacity) {
        data = new byte[capacity];
    }

    /** Returns the array that holds the first {@link #length} bytes, until more are appended. */
    public byte[] data() {
        return data;
    }

    public int length() {
        return length;
    }

    public void truncate(int newLength) {
        length = newLength;
    }

    public void append(int character) {
        reserve(1);
        data[length++] = (byte) character;
    }

    public void append(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, data, length, to - from);
        length += to - from;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(String text) {
        append(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Appends the last {@code count} digits of a number that is not negative. */
    void appendDigits(long value, int count) {
        reserve(count);
        long rest = value;
        for (int at = length + count - 1; at >= length; at--) {
            long tens = rest / 10;
            data[at] = (byte) ('0' + (rest - 10 * tens));
            rest = tens;
        }
        length += count;
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, length);
    }

    private void reserve(int more) {
        if (more > data.length - length) {
            data = Arrays.copyOf(data, Math.max(Math.addExact(length, more), data.length + data.length / 2));
        }
    }
}
