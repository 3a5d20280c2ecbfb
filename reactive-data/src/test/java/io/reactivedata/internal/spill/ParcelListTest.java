package io.reactivedata.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.testing.Blocks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelListTest {
    private final Random random = new Random(1);

    @Test
    void givesBackWhatWasAddedWhateverTheMixOfMemoryFilesAndSchemas(@TempDir Path folder) {
        SpillArea area = new SpillArea(folder, Long.MAX_VALUE);
        OperatorMeter meter = RunMeter.unlisted().rest();
        List<BlockFile> files = List.of(new BlockFile(area, meter), new BlockFile(area, meter));
        List<Parcel> expected = new ArrayList<>();
        List<Parcel> packed = new ParcelList();

        for (int i = 0; i < 1000; i++) {
            // A long stretch in memory leaves a gap among the numbers.
            boolean inMemory = i % 400 < 100 || random.nextInt(4) == 0;
            Parcel parcel = inMemory
                    ? Parcel.of(block(i))
                    : files.get(random.nextInt(2)).write(block(i));
            expected.add(parcel);
            packed.add(parcel);
        }

        assertThat(packed).containsExactlyElementsOf(expected);
        files.forEach(BlockFile::close);
    }

    private Block block(int task) {
        Block ids = Blocks.ofIds(random.longs(1 + random.nextInt(20)).toArray());
        return ids.withColumns(Schema.of(random.nextBoolean() ? "a" : "b", DataType.LONG), ids.columns())
                .withMetadata(new BlockMetadata(task, 0, List.of()));
    }
}
