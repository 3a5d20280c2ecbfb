package io.reactivedata.examples.service;

import io.reactivedata.Dataset;
import io.reactivedata.files.SaveMode;
import io.reactivedata.parquet.Parquet;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;

/** The folder of Parquet files: the one given as {@code --lake}, or else a temporary one. */
@Component
class Lake {
    private final boolean temporary;
    private final Path folder;
    private final long samples;

    Lake(@Value("${lake:}") String given, @Value("${samples:100000}") long samples) throws IOException {
        this.temporary = given.isEmpty();
        this.folder = temporary ? Files.createTempDirectory("trips") : Path.of(given);
        this.samples = samples;
    }

    String folder() {
        return folder.toString();
    }

    /** This is outside any request, and runs on the application's engine all the same. */
    @PostConstruct
    void fillIfEmpty() {
        Dataset.range(samples)
                .map(Trip.class, row -> Trip.madeUp(row.getLong("id")))
                .write(Parquet.sink(folder()).mode(SaveMode.IGNORE))
                .execute()
                .block();
    }

    @PreDestroy
    void deleteIfTemporary() throws IOException {
        if (temporary) {
            FileSystemUtils.deleteRecursively(folder);
        }
    }
}
