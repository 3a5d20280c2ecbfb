package io.reactivedata.internal.exchange;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.Stash;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * An input of which as much has arrived as memory has room for. What to do with it can be chosen from that, so the rest
 * need not wait on disk for the choice.
 *
 * @param first the rows so far, of which there are some unless the input is whole
 * @param rest the others, for one subscriber, or null if the input has ended
 */
public record Lookahead(Partition first, @Nullable Flux<Parcel> rest) {
    public static Lookahead whole(Partition rows) {
        return new Lookahead(rows, null);
    }

    public boolean isWhole() {
        return rest == null;
    }

    public Flux<Parcel> all() {
        return rest == null ? first.flux() : first.flux().concatWith(rest);
    }

    /** Reads an input as far as a stash can hold it in memory, or to {@code leastBytes}, and then has work go on with it. */
    static <T> Flux<T> of(Flux<Parcel> rows, Stash stash, long leastBytes, Function<Lookahead, Flux<T>> work) {
        AtomicBoolean full = new AtomicBoolean();
        AtomicLong seen = new AtomicLong();
        return rows.map(parcel -> {
                    Parcel held = full.get() ? null : stash.addIfRoom(parcel.read());
                    full.set(seen.addAndGet(parcel.bytes()) > leastBytes && held == null);
                    return held == null ? parcel : held;
                })
                .bufferUntil(parcel -> full.get())
                .defaultIfEmpty(List.of())
                .switchOnFirst((first, all) -> first.isOnError()
                        ? Flux.error(requireNonNull(first.getThrowable()))
                        : work.apply(new Lookahead(
                                Partition.of(requireNonNull(first.get())),
                                full.get() ? all.skip(1).map(single -> single.get(0)) : null)));
    }
}
