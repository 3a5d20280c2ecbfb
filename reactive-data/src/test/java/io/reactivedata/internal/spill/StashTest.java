package io.reactivedata.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.LongColumn;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.Waits;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.util.context.Context;

class StashTest {
    @TempDir
    Path folder;

    private final MemoryBudget budget = new MemoryBudget(10_000);
    private final Workers threads = new Workers("stash", 1);
    private final Scope scope = new Scope(threads, threads, budget, Context.empty());

    @AfterEach
    void stop() {
        Waits.list(scope.stop().flux());
        threads.retire();
    }

    @Test
    void aParkedRunGivesUpItsMemoryAndKeepsItsBlocks() {
        SpillArea area = new SpillArea(folder, Long.MAX_VALUE);
        Stash stash = Stash.open("test", scope, area);
        List<Parcel> parcels = List.of(stash.add(Blocks.ofIds(1, 2)), stash.add(Blocks.ofIds(3)));
        assertThat(area.used()).isZero();

        scope.parkables().forEach(Scope.Parkable::park);

        Waits.until(() -> budget.used() == 0);
        assertThat(Blocks.ids(parcels.stream().map(Parcel::take).toList())).containsExactly(1L, 2L, 3L);
        assertThat(budget.used()).isZero();
        stash.stop();
        Waits.until(() -> area.used() == 0);
        assertThat(scope.parkables()).isEmpty();
    }

    @Test
    void aSliceInMemoryDoesNotKeepSpilledRowsAlive() {
        Stash stash = Stash.open("test", scope, new SpillArea(folder, Long.MAX_VALUE));
        Block large = Blocks.ofIds(LongStream.range(0, 10_000).toArray());

        stash.add(large.slice(0, 9_998));
        Block kept = stash.add(large.slice(9_998, 2)).read();

        assertThat(budget.used()).isPositive();
        assertThat(((LongColumn) kept.column(0)).array()).containsExactly(9_998, 9_999);
    }
}
