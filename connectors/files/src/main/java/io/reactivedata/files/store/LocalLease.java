package io.reactivedata.files.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A lock on a file, which the operating system drops when the process dies. */
final class LocalLease implements StoreLease {
    /** Closing any channel to a file drops the process's lock on it, so a file in here must not even be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final List<FileChannel> channels = new ArrayList<>();

    private LocalLease(Path file) {
        this.file = file;
    }

    static @Nullable StoreLease tryTake(Path path) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                LocalStore.createFoldersAbove(path);
                return tryTakeExactly(
                        Objects.requireNonNull(path.getParent()).toRealPath().resolve(path.getFileName()));
            } catch (NoSuchFileException e) {
                // Another writer may just have removed the folder, or the file, as it left.
                if (attempt == 100) {
                    throw e;
                }
            }
        }
    }

    private static @Nullable StoreLease tryTakeExactly(Path file) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        LocalLease lease = new LocalLease(file);
        boolean taken = false;
        try {
            taken = lease.lock();
            return taken ? lease : null;
        } finally {
            if (!taken) {
                lease.unlock();
            }
        }
    }

    private boolean lock() throws IOException {
        try {
            if (open(StandardOpenOption.CREATE).tryLock() == null) {
                return false;
            }
        } catch (OverlappingFileLockException heldByAnotherClassLoader) {
            return false;
        }
        // The last holder may have deleted the file between our opening and our locking it. The JVM refuses a second
        // lock exactly if the path still leads to the file that we hold.
        try {
            open(StandardOpenOption.READ).tryLock();
        } catch (OverlappingFileLockException sameFile) {
            return true;
        }
        throw new NoSuchFileException(file.toString());
    }

    private FileChannel open(StandardOpenOption option) throws IOException {
        FileChannel channel = FileChannel.open(file, option, StandardOpenOption.WRITE);
        channels.add(channel);
        return channel;
    }

    @Override
    public Mono<Void> release() {
        return LocalStore.run(() -> {
            try {
                Files.deleteIfExists(file);
            } finally {
                unlock();
            }
        });
    }

    private void unlock() throws IOException {
        try {
            for (FileChannel channel : channels) {
                channel.close();
            }
        } finally {
            HELD.remove(file);
        }
    }
}
