package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.quantile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.reactivedata.block.Row;
import io.reactivedata.error.DataException;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Spills to a file system of one megabyte, where the user may mount one. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest extends EngineFixture {
    @TempDir
    Path disk;

    private boolean mounted;

    @BeforeEach
    void mount() throws IOException, InterruptedException {
        Process mount = new ProcessBuilder("sh", "-c", "mount -t tmpfs -o size=1m tmpfs \"$0\"", disk.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(mount.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        mounted = mount.waitFor() == 0;
        assumeTrue(mounted, "This user cannot mount a small file system: " + said);
    }

    /** A file system with an open file refuses to be unmounted. */
    @AfterEach
    void noFileIsLeftOpen() throws IOException, InterruptedException {
        if (mounted) {
            assertThat(new ProcessBuilder("umount", disk.toString()).start().waitFor())
                    .isZero();
        }
    }

    @Test
    void aRunFailsClearlyAndGivesTheSpaceBack() throws IOException {
        Engine engine = engine(settings -> settings.memoryBudget(1 << 18).spillFolder(disk));
        Dataset<Row> rows = Dataset.range(1_500_000).on(engine);
        FileStore store = Files.getFileStore(disk);

        for (Dataset<Row> tooLarge : List.of(
                rows.sort("id"),
                rows.distinct(),
                rows.aggregate(quantile("id", 0.5)),
                rows.join(Dataset.range(1_500_000), "id"),
                rows.join(rows.filter(col("id").lt(3)), "id"))) {
            MemorySink sink = new MemorySink();

            assertThat(failureOf(tooLarge.write(sink).execute()))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("Cannot spill to " + disk, "spillFolder")
                    .hasCauseInstanceOf(IOException.class);
            assertThat(sink.committed).isEmpty();
            assertThat(disk).isEmptyDirectory();
            assertThat(store.getUnallocatedSpace()).isEqualTo(store.getTotalSpace());
            assertThat(engine.usedSpill()).isZero();
            assertThat(engine.usedMemory()).isZero();
        }
        assertThat(ids(rows.limit(20_000).sort(SortKey.asc("id")))).isEqualTo(Blocks.upTo(20_000));
    }
}
