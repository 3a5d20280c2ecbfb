package io.reactivedata.benchmarks.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole trees of files. */
public final class Folders {
    private Folders() {}

    public static void delete(Path folder) throws IOException {
        for (Path path : deepestFirst(folder)) {
            Files.delete(path);
        }
    }

    static long parquetBytes(Path folder) throws IOException {
        long bytes = 0;
        for (Path path : deepestFirst(folder)) {
            bytes += path.toString().endsWith(".parquet") ? Files.size(path) : 0;
        }
        return bytes;
    }

    public static List<Path> deepestFirst(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
