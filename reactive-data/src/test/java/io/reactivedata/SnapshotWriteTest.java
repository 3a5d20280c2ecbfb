package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.ValueException;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SnapshotWriteTest extends SnapshotFixture {
    private static final List<String> ONE_WRITE = List.of("begin", "finish", "commit");

    private final ProbeSource source = ProbeSource.of(10, 10);
    private final MemorySink sink = new MemorySink();

    @Test
    void materializingAWriteRunsItNowAndNeverAgain() {
        Snapshot<Row> written = materialize(read(source).write(sink).preserveData());
        assertThat(sink.ids()).isEqualTo(upTo(100));

        assertThat(ids(written)).isEqualTo(upTo(100));
        written.close();
        assertThat(ids(written)).isEqualTo(upTo(100));

        assertThat(sink.calls()).isEqualTo(ONE_WRITE);
    }

    @Test
    void aPieceAfterAWriteIsRebuiltAloneWithoutWriting() throws IOException {
        Snapshot<Row> written = materialize(
                counted(Dataset.read(source).on(spilling()).write(sink).preserveData()));
        Files.delete(pieceFiles().get(0));

        assertThat(ids(written)).isEqualTo(upTo(100));
        assertThat(calls).hasValue(110);
        assertThat(sink.calls()).isEqualTo(ONE_WRITE);
    }

    @Test
    void aWholeSnapshotAfterAWriteIsRebuiltWithoutWriting() throws IOException {
        Snapshot<Row> written = materialize(
                Dataset.read(source).on(spilling()).write(sink).preserveData().sort("id"));
        deletePieces();

        assertThat(ids(written)).isEqualTo(upTo(100));
        assertThat(sink.calls()).isEqualTo(ONE_WRITE);
    }

    @Test
    void aCacheDoesNotCountUntilItsWriteHasCommitted() {
        AtomicBoolean refusing = new AtomicBoolean(true);
        sink.on("commit", () -> {
            if (refusing.getAndSet(false)) {
                throw new IOException("not now");
            }
        });
        Snapshot<Row> cache = closing(read(source).write(sink).preserveData().cache());

        assertThat(failureOf(cache.rows())).hasMessageContaining("not now");
        assertThat(Waits.list(cache.rows().take(3))).hasSize(3);
        Waits.until(() -> sink.calls().contains("abort"));
        assertThat(sink.ids()).isEmpty();

        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(sink.ids()).isEqualTo(upTo(100));
    }

    @Test
    void aLimitLetsTheWriteAndItsCacheFinish() {
        for (int limit : new int[] {0, 3}) {
            MemorySink target = new MemorySink();
            Snapshot<Row> cache =
                    closing(read(source).write(target).preserveData().cache());

            assertThat(ids(cache.limit(limit))).isEqualTo(upTo(limit));
            assertThat(ids(cache)).isEqualTo(upTo(100));
            assertThat(target.calls()).isEqualTo(ONE_WRITE);
        }
    }

    @Test
    void aWriteThatAJobSharesWithACacheRunsOnce() {
        MemorySink few = new MemorySink();
        Write<Row> all = read(source).write(sink);
        Snapshot<Row> cache = closing(all.preserveData().cache());

        Waits.get(Job.of(all, cache.limit(3).write(few)).execute());

        assertThat(few.ids()).isEqualTo(upTo(3));
        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(sink.calls()).isEqualTo(ONE_WRITE);
        assertThat(source.rowsRead).hasValue(100);
    }

    @Test
    void rejectsAreWrittenOnce() throws IOException {
        for (boolean sorted : new boolean[] {false, true}) {
            MemorySink bad = new MemorySink();
            Dataset<Row> good = Dataset.read(ProbeSource.of(10, 10).rejecting(10))
                    .on(spilling())
                    .require(col("id").ne(55))
                    .onBadRows(Rejects.to(bad));
            Snapshot<Row> cache = closing((sorted ? good.sort("id") : good).cache());

            assertThat(ids(cache.limit(2))).containsExactly(1L, 2L);
            deletePieces();

            assertThat(ids(cache)).hasSize(89).isSorted();
            assertThat(bad.committed).hasSize(11);
            assertThat(bad.calls()).isEqualTo(ONE_WRITE);
        }
    }

    @Test
    void aLaterOnBadRowsDoesNotReachBehindASnapshot() {
        Snapshot<Row> cache =
                closing(read(source).require(col("id").ne(55)).sort("id").cache());

        assertThat(failureOf(cache.onBadRows(Rejects.to(sink)).rows())).isInstanceOf(ValueException.class);
    }

    @Test
    void aSinkIsToldTheTablesBehindASnapshot() {
        ProbeSource other = ProbeSource.of(1, 1);
        Dataset<Row> both = materialize(materialize(read(source)).union(Dataset.read(other)));

        Waits.get(materialize(both.filter(col("id").lt(5))).write(sink).execute());

        assertThat(sink.contexts.get(0).inputs()).containsExactlyInAnyOrder(source, other);
    }
}
