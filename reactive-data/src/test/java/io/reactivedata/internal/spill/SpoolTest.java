package io.reactivedata.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.RandomBlocks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.util.context.Context;

class SpoolTest {
    @TempDir
    Path folder;

    private final MemoryBudget budget = new MemoryBudget(1);

    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    private Spool spool(SpillArea area) {
        Workers unused = new Workers("unused", 1);
        return new Spool(new Scope(unused, unused, budget, Context.empty()).reserve("test"), area);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void blocksComeBackFromDiskUnchanged(long seed) {
        RandomBlocks random = new RandomBlocks(seed);
        Schema schema = random.schema(3);
        List<Block> blocks = Stream.generate(() -> random.block(schema, 1 + random.below(150)))
                .limit(4)
                .toList();
        SpillArea area = new SpillArea(folder, Long.MAX_VALUE);

        try (Spool spool = spool(area)) {
            blocks.forEach(spool::add);
            assertThat(area.used()).isPositive();

            assertThat(Blocks.rows(Stream.generate(spool::remove).limit(4).toList()))
                    .isEqualTo(Blocks.rows(blocks));
            assertThat(area.used()).isZero();
            assertThat(budget.used()).isZero();
        }
    }

    @Test
    void metadataAndOriginsSurvive() {
        BlockMetadata metadata = new BlockMetadata(3, 40, List.of());
        try (Spool spool = spool(new SpillArea(folder, Long.MAX_VALUE))) {
            spool.add(Blocks.ofIds(0));
            spool.add(Blocks.ofIds(1).withMetadata(metadata).withOrigins(RowOrigins.of("a.csv", LongColumn.of(7))));
            spool.remove();
            Block back = spool.remove();

            assertThat(back.metadata()).isEqualTo(metadata);
            assertThat(back.origins().orElseThrow().file(0)).isEqualTo("a.csv");
            assertThat(back.origins().orElseThrow().line(0)).isEqualTo(7);
        }
    }

    @Test
    void theDiskLimitIsARefusalThatNamesTheSetting() {
        SpillArea area = new SpillArea(folder, 10);
        try (Spool spool = spool(area)) {
            spool.add(Blocks.ofIds(0));

            assertThatThrownBy(() -> spool.add(Blocks.ofIds(1, 2, 3)))
                    .hasMessageContainingAll("10 bytes", "spillLimit");
        }
        assertThat(area.used()).isZero();
    }

    @Test
    void damageIsNoticed() throws IOException {
        SpillArea area = new SpillArea(folder, Long.MAX_VALUE);
        FileChannel channel = area.newFile();
        try (SpillFile file = new SpillFile(area, channel)) {
            SpillFile.Extent extent = file.append(ByteBuffer.wrap(new byte[] {1, 2, 3}));
            channel.write(ByteBuffer.wrap(new byte[] {9}), 1);

            assertThatThrownBy(() -> file.read(extent)).hasMessageContaining("checksum");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anOpenFileHasNoNameAndLeftoversAreCleared() throws IOException {
        Files.createFile(folder.resolve("reactive-data-left-by-a-kill.spill"));
        Path foreign = Files.createFile(folder.resolve("notes.spill"));

        try (FileChannel open = new SpillArea(folder, 1).newFile();
                Stream<Path> names = Files.list(folder)) {
            assertThat(open.isOpen()).isTrue();
            assertThat(names).containsExactly(foreign);
        }
    }
}
