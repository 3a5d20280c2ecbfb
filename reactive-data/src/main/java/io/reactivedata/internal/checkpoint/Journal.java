package io.reactivedata.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * A locked file of lines that only grows. Each line is a checksum, a space and a text, and is durable before the next is
 * begun, so a crash can spoil only the last. All calls block.
 */
final class Journal implements Closeable {
    private static final int PREFIX = "00000000 ".length();

    private final FileChannel channel;

    private Journal(FileChannel channel) {
        this.channel = channel;
    }

    /** Opens or creates a journal. Closing any channel drops a process's lock, so a process must open each only once. */
    static Journal open(Path file) throws IOException {
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                throw new IOException("another process is using it");
            }
            syncFoldersAbove(file);
            return new Journal(channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static void syncFoldersAbove(Path file) throws IOException {
        // Windows cannot open a folder.
        for (Path folder = file.getParent(); folder != null && File.separatorChar == '/'; folder = folder.getParent()) {
            if (Files.isWritable(folder) && Files.isReadable(folder)) {
                try (FileChannel entries = FileChannel.open(folder)) {
                    entries.force(true);
                }
            }
        }
    }

    /** Passes on each whole line's text, and removes a last one that is not whole. To be called first. */
    void read(Consumer<String> texts) throws IOException {
        InputStream bytes = new BufferedInputStream(Channels.newInputStream(channel));
        long size = channel.size();
        long start = 0;
        for (int number = 1; start < size; number++) {
            byte[] line = nextLine(bytes);
            long end = start + line.length + 1;
            if (end <= size && isWhole(line)) {
                texts.accept(new String(line, PREFIX, line.length - PREFIX, UTF_8));
                start = end;
            } else if (end < size) {
                throw new IOException("its line " + number + " is damaged");
            } else {
                break;
            }
        }
        channel.truncate(start).position(start);
    }

    private static byte[] nextLine(InputStream bytes) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = bytes.read(); next >= 0 && next != '\n'; next = bytes.read()) {
            line.write(next);
        }
        return line.toByteArray();
    }

    private static boolean isWhole(byte[] line) {
        return line.length > PREFIX && new String(line, 0, PREFIX, UTF_8).equals(prefixOf(line, PREFIX));
    }

    private static String prefixOf(byte[] bytes, int first) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, first, bytes.length - first);
        return HexFormat.of().toHexDigits((int) checksum.getValue()) + " ";
    }

    /** Adds a text, which must have no line break. */
    void append(String text) throws IOException {
        ByteBuffer line = UTF_8.encode(prefixOf(text.getBytes(UTF_8), 0) + text + "\n");
        while (line.hasRemaining()) {
            channel.write(line);
        }
        channel.force(false);
    }

    void clear() throws IOException {
        channel.truncate(0).force(false);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
