package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Source;
import io.reactivedata.testing.DurableSink;
import io.reactivedata.testing.Waits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** A job whose function can be made to fail at any row, and that notes the rows it is called for. */
abstract class CheckpointFixture extends EngineFixture {
    final DurableSink sink = new DurableSink("sink");
    final List<Long> calls = Collections.synchronizedList(new ArrayList<>());
    volatile long failingId = -1;

    @TempDir
    Path folder;

    Dataset<Row> worked(Dataset<Row> rows) {
        return rows.filter(row -> {
            if (row.getLong("id") == failingId) {
                // An error, since rejects would take the row of an exception.
                throw new StackOverflowError("crash");
            }
            return calls.add(row.getLong("id"));
        });
    }

    Job job(Write<?>... writes) {
        return Job.of(writes).checkpoint(folder).everyRows(100);
    }

    Job job(Source source) {
        return job(worked(Dataset.read(source)).write(sink));
    }

    <T> Mono<T> inEngine(Mono<T> run) {
        return run.contextWrite(Context.of(Engine.class, engine()));
    }

    List<WriteSummary> finish(Job job) {
        failingId = -1;
        calls.clear();
        return Waits.get(inEngine(job.execute()));
    }

    void crashAt(long id, Job job) {
        failingId = id;
        assertThat(failureOf(inEngine(job.execute()))).hasRootCauseMessage("crash");
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
