package io.reactivedata.spark.internal.driver;

import io.reactivedata.error.WriteException;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.write.Round;
import io.reactivedata.internal.write.StagedWrite;
import io.reactivedata.spark.internal.task.SentWrite;
import java.util.List;
import java.util.Optional;

/**
 * One write, for one slice. Executors stage it in whichever tasks first compute its rows, and those that no later step
 * has needed are run at the end. A sink that takes one writer is fed on the driver instead.
 */
final class ClusterWrite {
    private final PlannedStep step;
    private final Lazy<Shards> input;
    private final Lazy<Optional<Staging>> staging;

    private record Staging(Shards rows, SentWrite sent) {
        Shards written(boolean rowsGoOn) {
            SentWrite own = sent;
            return rows.map((blocks, attempt, partition) -> own.apply(blocks, rowsGoOn, attempt, partition));
        }
    }

    ClusterWrite(Session session, PlannedStep step, StagedWrite write, Lazy<Shards> rows, boolean rowsGoOn) {
        this.step = step;
        this.staging = Lazy.of(() -> write.round().map(round -> stage(rows.get(), round)));
        this.input = rows.map(all -> rowsGoOn && !write.hasDeclined() ? all.kept() : all);
        write.onCluster(
                session.blocking(this::stageMissing).then(),
                session.blocking(input::get).flatMapMany(Results::of));
    }

    /** Returns the rows that go on. */
    Shards onward() {
        return staging.get().map(tasks -> tasks.written(true)).orElseGet(input);
    }

    private Staging stage(Shards all, Round round) {
        int most = step.step().concurrency();
        Shards rows = most > 0 ? all.narrowedTo(most, step.meter()) : all;
        Session session = rows.session();
        SentWrite sent = new SentWrite(
                ((RowOps.WriteTo) step.op()).sink().toString(),
                step.site(),
                step.input(),
                round.writers(),
                session.channels().open(SentWrite.Staged.class, (staged, task) -> round.staged(task, staged.parts())),
                session.tallyOf(step.meter()));
        byte[] unused = Portability.bytesOf(sent, step.op().toString(), step.site());
        return new Staging(rows, sent);
    }

    private boolean stageMissing() {
        Staging tasks = staging.get().orElseThrow();
        Channels channels = tasks.rows.session().channels();
        tasks.written(false).drain(channels.silent(tasks.sent.channel(), tasks.rows.count()));
        // A commit without some partition's parts would lose its rows.
        List<Integer> silent = channels.silent(tasks.sent.channel(), tasks.rows.count());
        if (!silent.isEmpty()) {
            throw new WriteException(
                    "Cannot finish " + step.op() + ": Spark has not passed on the parts of tasks " + silent);
        }
        return true;
    }
}
