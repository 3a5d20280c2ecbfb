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
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * A file of lines. Each line is a checksum, a space and a text, and is durable before the next is begun, so a crash can
 * spoil only the last. All calls block.
 */
final class Journal implements Closeable {
    private static final int PREFIX = "00000000 ".length();

    private final Path file;
    private FileChannel channel;

    Journal(Path file) throws IOException {
        this.file = file;
        this.channel = open(file);
    }

    private static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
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
        write(List.of(text), channel);
    }

    /** Puts other texts in place of all, in one step. */
    void replace(List<String> texts) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".next");
        try (FileChannel fresh = open(next)) {
            write(texts, fresh.truncate(0));
        }
        channel.close();
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        channel = open(file);
        channel.position(channel.size());
        syncFolders();
    }

    long size() throws IOException {
        return channel.size();
    }

    private static void write(List<String> texts, FileChannel out) throws IOException {
        for (String text : texts) {
            ByteBuffer line = UTF_8.encode(prefixOf(text.getBytes(UTF_8), 0) + text + "\n");
            while (line.hasRemaining()) {
                out.write(line);
            }
        }
        out.force(false);
    }

    /** Syncs the file's folder, and those above it that may be new. Windows cannot open a folder. */
    private void syncFolders() throws IOException {
        for (Path folder = file.getParent(); folder != null && File.separatorChar == '/'; folder = folder.getParent()) {
            if (Files.isWritable(folder) && Files.isReadable(folder)) {
                try (FileChannel entries = FileChannel.open(folder)) {
                    entries.force(true);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
