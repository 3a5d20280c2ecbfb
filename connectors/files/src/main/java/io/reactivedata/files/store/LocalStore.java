package io.reactivedata.files.store;

import static io.reactivedata.files.store.LocalPaths.toPath;
import static io.reactivedata.files.store.LocalPaths.toText;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The local file system. Operations run on the thread that subscribes, except for syncing. */
final class LocalStore implements Store {
    /** The JDK moves heap bytes through a native buffer of the same size, which should stay in cache. */
    static final int MAX_TRANSFER = 256 << 10;

    @Override
    public Set<String> schemes() {
        return Set.of("file");
    }

    @Override
    public String locate(String pathOrUri) {
        return LocalPaths.locate(pathOrUri);
    }

    @Override
    public Mono<String> canonical(String folder) {
        return Mono.fromCallable(() -> toText(toPath(folder).toRealPath()))
                .onErrorReturn(NoSuchFileException.class, folder);
    }

    @Override
    public Mono<StoreEntry> describe(String path) {
        return Mono.fromCallable(() -> {
            try {
                return entry(path, Files.readAttributes(toPath(path), BasicFileAttributes.class));
            } catch (NoSuchFileException e) {
                return null;
            }
        });
    }

    @Override
    public Flux<StoreEntry> list(String folder, Predicate<String> descend) {
        return Mono.fromCallable(() -> walk(toPath(folder), descend)).flatMapIterable(entries -> entries);
    }

    private static List<StoreEntry> walk(Path root, Predicate<String> descend) throws IOException {
        List<StoreEntry> entries = new ArrayList<>();
        Files.walkFileTree(
                root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        if (folder.equals(root)) {
                            return FileVisitResult.CONTINUE;
                        }
                        String path = toText(folder);
                        entries.add(entry(path, attributes));
                        return descend.test(path) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        if (!file.equals(root)) {
                            entries.add(entry(toText(file), attributes));
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                        if (e instanceof NoSuchFileException) {
                            return FileVisitResult.CONTINUE;
                        }
                        // The walk opens a folder before it asks whether to enter it.
                        if (file.equals(root) || descend.test(toText(file))) {
                            throw e;
                        }
                        entries.add(new StoreEntry(toText(file), StoreEntry.Kind.FOLDER, 0, ""));
                        return FileVisitResult.CONTINUE;
                    }
                });
        return entries;
    }

    private static StoreEntry entry(String path, BasicFileAttributes attributes) {
        if (attributes.isRegularFile()) {
            return new StoreEntry(path, StoreEntry.Kind.FILE, attributes.size(), version(attributes));
        }
        return new StoreEntry(path, attributes.isDirectory() ? StoreEntry.Kind.FOLDER : StoreEntry.Kind.OTHER, 0, "");
    }

    /** The file key tells apart two files that were written within one tick of the clock. */
    private static String version(BasicFileAttributes attributes) {
        return attributes.size() + "-" + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + "-"
                + Objects.hashCode(attributes.fileKey());
    }

    @Override
    public Mono<StoredFile> open(String path, String version) {
        return Mono.fromCallable(() -> {
            Path file = toPath(path);
            FileChannel channel = FileChannel.open(file);
            try {
                if (!version(Files.readAttributes(file, BasicFileAttributes.class))
                        .equals(version)) {
                    throw new NoSuchFileException(path, null, "another version has taken its place");
                }
                return new OpenFile(channel);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        });
    }

    @Override
    public Mono<StagedFile> stage(String staged, String path) {
        return Mono.fromCallable(() -> new LocalStagedFile(toPath(staged)));
    }

    @Override
    public Mono<Void> publish(String staged, String path) {
        return run(() -> {
            Path source = toPath(staged);
            Path target = toPath(path);
            try {
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (NoSuchFileException e) {
                if (Files.exists(source)) {
                    createFoldersAbove(target);
                    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                } else if (!Files.exists(target)) {
                    throw e;
                }
            }
        });
    }

    /** Looks and then renames, since not every file system has hard links. Writers hold a lease meanwhile. */
    @Override
    public Mono<Void> createIfAbsent(String staged, String path, StoreLease lease) {
        return run(() -> Files.move(toPath(staged), toPath(path)));
    }

    @Override
    public Mono<Void> delete(String path) {
        return run(() -> {
                    Path target = toPath(path);
                    // A link to a folder would go whatever the folder holds.
                    if (!(Files.isSymbolicLink(target) && Files.isDirectory(target))) {
                        Files.deleteIfExists(target);
                    }
                })
                .onErrorComplete(DirectoryNotEmptyException.class);
    }

    @Override
    public Mono<Void> sync(String folder) {
        if (File.separatorChar != '/') {
            return Mono.empty(); // Windows cannot open a folder.
        }
        return run(() -> {
                    try (FileChannel channel = FileChannel.open(toPath(folder))) {
                        channel.force(true);
                    }
                })
                .onErrorComplete(NoSuchFileException.class)
                .subscribeOn(Schedulers.boundedElastic());
    }

    @Override
    public Mono<StoreLease> lease(String path) {
        return Mono.fromCallable(() -> LocalLease.tryTake(toPath(path)));
    }

    static void createFoldersAbove(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    static Mono<Void> run(Operation operation) {
        return Mono.fromCallable(() -> {
            operation.run();
            return null;
        });
    }

    interface Operation {
        void run() throws IOException;
    }

    private record OpenFile(FileChannel channel) implements StoredFile {
        @Override
        public Mono<Void> read(long position, ByteBuffer into) {
            return run(() -> {
                int end = into.limit();
                for (long next = position; into.position() < end; ) {
                    into.limit(into.position() + Math.min(end - into.position(), MAX_TRANSFER));
                    int read = channel.read(into, next);
                    if (read < 0) {
                        throw new EOFException("it was cut short while it was being read");
                    }
                    next += read;
                }
            });
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
