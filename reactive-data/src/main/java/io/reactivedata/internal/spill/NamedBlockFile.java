package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BlockReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Blocks in a file that has a name, and is open only while it is written or read. The checksums stay in memory. Its
 * owner makes one call at a time; readers are independent of it and of each other.
 */
public final class NamedBlockFile {
    private record Entry(Schema schema, BlockMetadata metadata, SpillFile.Extent extent) {}

    private final NamedFiles owner;
    private final SpillArea area;
    private final Path path;
    private final FileChannel channel;
    private final SpillFile output;
    private final List<Entry> entries = new ArrayList<>();
    private long size;
    private @Nullable FileTime written;

    NamedBlockFile(NamedFiles owner, SpillArea area, Path path, FileChannel channel) {
        this.owner = owner;
        this.area = area;
        this.path = path;
        this.channel = channel;
        this.output = new SpillFile(area, channel);
    }

    public void append(Block block) {
        try {
            SpillFile.Extent extent = output.append(BlockEncoder.encode(block));
            entries.add(new Entry(block.schema(), block.metadata(), extent));
            size += extent.length();
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    /** Ends the writing. */
    public void seal() {
        try {
            channel.close();
        } catch (IOException e) {
            throw area.failure(e);
        }
        try {
            written = Files.getLastModifiedTime(path);
        } catch (IOException alreadyLost) {
            // The first reader finds out.
        }
    }

    /** Fails if a sealed file is gone or has been touched. Only reading it can tell more. */
    public void checkUntouched() throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        if (now.size() != size || !now.lastModifiedTime().equals(written)) {
            throw new IOException(path + " has been changed");
        }
    }

    /** Opens a reader of the blocks from one on. */
    public BlockReader open(int firstBlock) throws IOException {
        Iterator<Entry> unread =
                List.copyOf(entries.subList(firstBlock, entries.size())).iterator();
        SpillFile input = new SpillFile(area, FileChannel.open(path));
        return new BlockReader() {
            @Override
            public @Nullable Block next() throws IOException {
                if (!unread.hasNext()) {
                    return null;
                }
                Entry entry = unread.next();
                return BlockDecoder.decode(entry.schema, input.read(entry.extent))
                        .withMetadata(entry.metadata);
            }

            @Override
            public void close() throws IOException {
                input.close();
            }
        };
    }

    /** Deletes the file, and returns its share of the spill limit last, so that an area that holds nothing has no files. */
    public void delete() {
        try (SpillFile counted = output) {
            try {
                channel.close();
                Files.deleteIfExists(path);
            } finally {
                owner.forget();
            }
        } catch (IOException leftBehind) {
            // Nothing reads it again, and whoever lets go of a snapshot could do nothing about it.
        }
    }
}
