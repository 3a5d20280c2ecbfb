package io.reactivedata.internal.spill;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An engine's files that outlive a run, and so need names. While there are any, the engine locks a file that shares
 * their prefix. The system drops that lock with the process, which tells the next engine that they are left over.
 */
public final class NamedFiles {
    private static final String PREFIX = "reactive-data-";
    private static final String LOCK = ".snapshot-lock";
    private static final String BLOCKS = ".snapshot";

    /** Closing any channel to a file drops all the process's locks on it, so a process never probes its own. */
    private static final String OF_THIS_PROCESS = PREFIX + nameOf(ProcessHandle.current()) + "-";

    private final SpillArea area;
    private @Nullable FileChannel lock;
    private String stem = "";
    private int files;
    private boolean swept;

    public NamedFiles(SpillArea area) {
        this.area = area;
    }

    /** An id alone comes round again, as it does in each new container. */
    private static String nameOf(ProcessHandle process) {
        return process.info()
                .startInstant()
                .map(start -> process.pid() + "-" + start.toEpochMilli())
                .orElseGet(() -> UUID.randomUUID().toString());
    }

    /** Creates an empty file. */
    public NamedBlockFile create() {
        try {
            Path path = newName();
            try {
                return new NamedBlockFile(this, area, path, area.createPrivate(path));
            } catch (IOException | RuntimeException e) {
                forget();
                throw e;
            }
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    private synchronized Path newName() throws IOException {
        Files.createDirectories(area.folder());
        sweep();
        if (lock == null) {
            stem = OF_THIS_PROCESS + UUID.randomUUID();
            FileChannel channel = area.createPrivate(area.folder().resolve(stem + LOCK));
            try {
                channel.lock();
            } catch (IOException noLocks) {
                // Then no other process can lock it either, and the files are never taken for leftovers.
            }
            lock = channel;
        }
        files++;
        return area.folder().resolve(stem + "-" + UUID.randomUUID() + BLOCKS);
    }

    /** Counts a file as deleted, and removes the lock with the last. */
    synchronized void forget() {
        if (--files == 0 && lock != null) {
            try (FileChannel unlocking = lock) {
                lock = null;
                Files.deleteIfExists(area.folder().resolve(stem + LOCK));
            } catch (IOException leftBehind) {
                // It is empty, and another process will sweep it.
            }
        }
    }

    /** Deletes, once, what dead processes have left in the folder. */
    public synchronized void sweep() {
        if (swept) {
            return;
        }
        swept = true;
        try (DirectoryStream<Path> locks = Files.newDirectoryStream(area.folder(), PREFIX + "*" + LOCK)) {
            locks.forEach(NamedFiles::sweepIfDead);
        } catch (IOException | DirectoryIteratorException noFolder) {
            // If that matters, the first file to be created says so.
        }
    }

    private static void sweepIfDead(Path lockFile) {
        String name = lockFile.getFileName().toString();
        if (name.startsWith(OF_THIS_PROCESS) || !Files.isRegularFile(lockFile, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                deleteBeside(lockFile, name.substring(0, name.length() - LOCK.length()) + "-");
                Files.deleteIfExists(lockFile);
            }
        } catch (IOException | DirectoryIteratorException | OverlappingFileLockException notOursToSweep) {
            // It is another user's, or another engine is sweeping it.
        }
    }

    private static void deleteBeside(Path lockFile, String prefix) throws IOException {
        DirectoryStream.Filter<Path> owned = file -> {
            String name = file.getFileName().toString();
            return name.startsWith(prefix) && name.endsWith(BLOCKS);
        };
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(lockFile.resolveSibling("."), owned)) {
            for (Path leftover : leftovers) {
                Files.deleteIfExists(leftover);
            }
        }
    }
}
