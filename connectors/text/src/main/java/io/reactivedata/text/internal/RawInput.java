package io.reactivedata.text.internal;

import io.reactivedata.files.ByteRange;
import io.reactivedata.files.InputFile;
import io.reactivedata.files.RangeReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Bytes as they are stored, before they are decompressed and decoded. */
interface RawInput extends Serializable {
    long UNKNOWN_SIZE = -1;

    /** Returns what errors call the input. */
    String name();

    long size();

    /** Tells whether the input can be read only once, so that inference sees no more than a prefix. */
    default boolean isStream() {
        return size() == UNKNOWN_SIZE;
    }

    /** See {@link InputFile#readAheadBytes}. */
    default int readAheadBytes() {
        return 0;
    }

    /** Opens the bytes from a position on, which is 0 unless the size is known. */
    InputStream stream(long position) throws IOException;

    /** See {@link InputFile#stream(long, long)}. */
    default InputStream stream(long position, long expectedBytes) throws IOException {
        return stream(position);
    }

    /** Reads ranges that lie within the input. */
    default List<byte[]> read(List<ByteRange> ranges) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        for (ByteRange range : ranges) {
            try (InputStream stream = stream(range.start())) {
                contents.add(stream.readNBytes((int) range.length()));
            }
        }
        return contents;
    }

    record Stored(InputFile file) implements RawInput {
        @Override
        public String name() {
            return file.path();
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public int readAheadBytes() {
            return file.readAheadBytes();
        }

        @Override
        public InputStream stream(long position) throws IOException {
            return file.stream(position);
        }

        @Override
        public InputStream stream(long position, long expectedBytes) throws IOException {
            return file.stream(position, expectedBytes);
        }

        @Override
        public List<byte[]> read(List<ByteRange> ranges) throws IOException {
            try (RangeReader reader = file.open()) {
                reader.expect(ranges);
                List<byte[]> contents = new ArrayList<>();
                for (ByteRange range : ranges) {
                    contents.add(reader.read(range.start(), (int) range.length()));
                }
                return contents;
            }
        }
    }

    /** A small file that is looked at several times, but opened once. */
    final class Loaded implements RawInput {
        private static final long serialVersionUID = 1;

        private final String name;
        private final byte[] bytes;

        Loaded(String name, byte[] bytes) {
            this.name = name;
            this.bytes = bytes;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public InputStream stream(long position) {
            return new ByteArrayInputStream(bytes, (int) position, bytes.length - (int) position);
        }
    }
}
