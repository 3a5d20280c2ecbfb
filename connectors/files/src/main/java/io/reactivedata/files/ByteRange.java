package io.reactivedata.files;

/** The bytes of a file from {@code start} to just before {@code end}. */
public record ByteRange(long start, long end) {
    public long length() {
        return end - start;
    }
}
