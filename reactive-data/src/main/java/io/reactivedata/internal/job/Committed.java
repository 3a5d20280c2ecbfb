package io.reactivedata.internal.job;

import io.reactivedata.internal.write.Written;
import java.util.List;
import java.util.stream.IntStream;

/** What the wanted writes of a job did in one epoch. */
public record Committed(long epoch, List<Written> writes) {
    public Committed then(Committed next) {
        return new Committed(
                next.epoch,
                IntStream.range(0, writes.size())
                        .mapToObj(write -> writes.get(write).then(next.writes.get(write)))
                        .toList());
    }
}
