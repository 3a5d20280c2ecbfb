package io.reactivedata.text.internal.value;

/** Where the values of one column lie in rows of text whose fields are separated by single bytes. */
public final class Spans {
    private final byte[] data;
    private final int[] separators;
    private final int first;
    private final int stride;
    private final int rows;

    /** A row's value lies between the separator at {@code first + row * stride} and the next one. */
    public Spans(byte[] data, int[] separators, int first, int stride, int rows) {
        this.data = data;
        this.separators = separators;
        this.first = first;
        this.stride = stride;
        this.rows = rows;
    }

    public byte[] data() {
        return data;
    }

    public int rows() {
        return rows;
    }

    public int from(int row) {
        return separators[first + row * stride] + 1;
    }

    public int to(int row) {
        return separators[first + row * stride + 1];
    }
}
