package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.connector.Sink;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A write, with the rows before and after it. Whatever happens, a reader must see the one or the other. */
enum Scenario {
    FIRST_WRITE(SaveMode.FAIL_IF_EXISTS),
    APPEND(SaveMode.APPEND),
    OVERWRITE(SaveMode.OVERWRITE),
    OVERWRITE_PARTITIONS(SaveMode.OVERWRITE_PARTITIONS),
    SINGLE_FILE(SaveMode.OVERWRITE);

    static final List<Long> WRITTEN = List.of(11L, 12L, 13L);

    private final SaveMode mode;

    Scenario(SaveMode mode) {
        this.mode = mode;
    }

    List<Long> before() {
        return this == FIRST_WRITE ? List.of() : List.of(1L, 2L, 3L);
    }

    List<Long> after() {
        return switch (this) {
            case APPEND -> List.of(1L, 2L, 3L, 11L, 12L, 13L);
            case OVERWRITE_PARTITIONS -> List.of(3L, 11L, 12L, 13L);
            default -> WRITTEN;
        };
    }

    void prepare(Path folder) {
        if (this != FIRST_WRITE) {
            Connectors.write(sink(WatchedStore.unwatched(folder)), Fixtures.rows(1, "a", "b", "c"));
        }
    }

    void write(String folder) {
        Connectors.write(sink(folder), Fixtures.rows(11, "a", "b", "d"));
    }

    /** Makes the next write to the folder, which adds the id 99. */
    void writeNext(String folder) {
        Sink sink = this == SINGLE_FILE
                ? Tsv.sink(folder + "/next.tsv").singleFile()
                : Tsv.sink(folder).partitionBy("key").mode(SaveMode.APPEND);
        Connectors.write(sink, Fixtures.rows(99, "z"));
    }

    private Sink sink(String folder) {
        return this == SINGLE_FILE
                ? Tsv.sink(folder + "/one.tsv").singleFile().mode(mode)
                : Tsv.sink(folder).partitionBy("key").mode(mode);
    }

    /** Returns the ids that this library reads, sorted. */
    List<Long> read(Object folder) {
        try {
            return Fixtures.ids(folder).stream().sorted().toList();
        } catch (ReadException e) {
            if (this == FIRST_WRITE && e.getMessage().matches(".*(no such file or folder|there are no files).*")) {
                return List.of();
            }
            throw e;
        }
    }

    /** Checks what any reader finds in a folder at this moment, and returns what this library's does. */
    List<Long> assertOldOrNew(Path folder, String when) {
        List<Long> seen = read(folder);
        assertThat(seen).as(when).isIn(before(), after());
        // Another tool takes every file with the extension, hidden or not. Each is whole, and no row is missing.
        List<Long> plain = Fixtures.tree(folder).stream()
                .filter(path -> path.endsWith(".tsv"))
                .flatMap(path -> Fixtures.ids(folder.resolve(path)).stream())
                .toList();
        assertThat(plain.containsAll(before()) || plain.containsAll(after()))
                .as("%s: %s", when, plain)
                .isTrue();
        return seen;
    }

    /** Checks that the next write keeps the rows that were seen, and leaves a plain folder. */
    void assertNextWriteTidiesUp(Path folder, List<Long> seen, String when) {
        writeNext(WatchedStore.unwatched(folder));
        assertThat(read(folder))
                .as(when)
                .isEqualTo(Stream.concat(seen.stream(), Stream.of(99L)).toList());
        assertThat(Fixtures.hidden(folder)).as(when).isEmpty();
    }
}
