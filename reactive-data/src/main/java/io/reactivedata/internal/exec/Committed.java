package io.reactivedata.internal.exec;

import java.util.List;
import java.util.stream.IntStream;

/** What the wanted writes of a job did in one epoch. */
public record Committed(long epoch, List<Written> writes) {
    Committed then(Committed next) {
        return new Committed(
                next.epoch,
                IntStream.range(0, writes.size())
                        .mapToObj(write -> writes.get(write).then(next.writes.get(write)))
                        .toList());
    }
}
