package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.reactivedata.monitor.OperatorStats;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.WriteStats;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import org.junit.jupiter.api.Test;
import reactor.util.context.Context;

class CheckpointStatsTest extends CheckpointFixture {
    private RunStats statsOf(Job job) {
        Engine engine = engine();
        Waits.get(job.execute().onErrorComplete().contextWrite(Context.of(Engine.class, engine)));
        return engine.runs().get(0);
    }

    @Test
    void theSlicesOfAJobAddUpInTheSameOperators() {
        RunStats run = statsOf(job(worked(Dataset.read(ProbeSource.of(4, 250)))
                .filter(col("id").lt(900))
                .write(sink)));

        assertThat(run.operators())
                .extracting(OperatorStats::name, OperatorStats::rows)
                .containsExactly(
                        tuple("read", 1_000L), tuple("filter", 1_000L), tuple("filter", 900L), tuple("write", 900L));
        assertThat(run.writes())
                .extracting(WriteStats::outcome, WriteStats::rows)
                .containsExactly(tuple(WriteStats.Outcome.COMMITTED, 900L));
    }

    @Test
    void aResumedJobCountsWhatItReadsNowAndAllThatItCommits() {
        failingId = 950;
        RunStats crashed = statsOf(job(ProbeSource.of(20, 50)));
        failingId = -1;
        RunStats resumed = statsOf(job(ProbeSource.of(20, 50)));

        assertThat(crashed.writes().get(0).outcome()).isEqualTo(WriteStats.Outcome.SUSPENDED);
        assertThat(resumed.operators().get(1).rows()).isEqualTo(100);
        assertThat(resumed.expectedRows()).hasValue(resumed.rowsRead());
        assertThat(resumed.rowsWritten()).isEqualTo(1_000);
    }
}
