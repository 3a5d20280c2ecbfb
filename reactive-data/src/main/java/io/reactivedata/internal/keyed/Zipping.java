package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.DataException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.keyed.JoinLayout.Picked;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.spill.Parcel;
import java.util.Iterator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.SynchronousSink;

/**
 * Pairs rows by their position. The right side is kept first, and the left streams past it, so an input that both share
 * cannot hold up either. If the sides differ in length, the error follows the rows that both have.
 */
public final class Zipping {
    private static final String NAME = "zip";

    private final JoinLayout layout;
    private final CallSite site;
    private final long rowsBefore;
    private final Exchange exchange;

    /** @param rowsBefore the rows of the right side that other tasks pair before these */
    public Zipping(ResolvedJoin zip, Schema left, Schema right, long rowsBefore, Guard guard, Exchange exchange) {
        this.rowsBefore = rowsBefore;
        this.layout = new JoinLayout(zip, left, right, guard);
        this.site = zip.site();
        this.exchange = exchange;
    }

    public Flux<Block> apply(Flux<Block> left, Flux<Block> right) {
        return exchange.withStash(
                NAME,
                stash -> exchange.keep(NAME, layout.needed(JoinSide.RIGHT, right), stash)
                        .map(Cursor::new)
                        .flatMapMany(
                                cursor -> Fluxes.expand(left, cursor::beside).concatWith(Mono.defer(cursor::end))));
    }

    /** A position in the right side. */
    private final class Cursor {
        private final long rows;
        private final Iterator<Parcel> parcels;
        private Block rest = Block.empty(layout.schema(JoinSide.RIGHT));

        Cursor(Partition right) {
            rows = rowsBefore + right.rows();
            parcels = right.parcels().iterator();
        }

        /** Emits the rows of a left block with their partners, on a worker, as those may have to be read from disk. */
        Flux<Block> beside(Block left) {
            return exchange.workspace().onWorker(Flux.generate(() -> left, this::emit));
        }

        private Block emit(Block left, SynchronousSink<Block> sink) {
            if (left.rowCount() == 0) {
                sink.complete();
                return left;
            }
            if (rest.rowCount() == 0) {
                if (!parcels.hasNext()) {
                    throw unequal("more");
                }
                rest = parcels.next().take();
            }
            int count = Math.min(left.rowCount(), rest.rowCount());
            Block pairs =
                    layout.result(JoinSide.LEFT, Picked.all(left.slice(0, count)), Picked.all(rest.slice(0, count)));
            rest = rest.slice(count, rest.rowCount() - count);
            sink.next(pairs);
            return left.slice(count, left.rowCount() - count);
        }

        Mono<Block> end() {
            return rest.rowCount() == 0 && !parcels.hasNext() ? Mono.empty() : Mono.error(unequal("fewer"));
        }

        private DataException unequal(String comparison) {
            return new DataException(site.locate("Cannot zip: the right side has " + Plural.of(rows, "row")
                    + ", and the left has " + comparison + ". Limit both to the same number"));
        }
    }
}
