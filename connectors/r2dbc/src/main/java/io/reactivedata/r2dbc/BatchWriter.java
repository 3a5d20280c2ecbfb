package io.reactivedata.r2dbc;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.error.ValueException;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Encodes chunks of rows on any worker, and sends them one at a time in a session's open transaction. */
final class BatchWriter implements PartWriter<BatchWriter.Chunk> {
    /** @param sending the work of sending the rows, which holds them encoded */
    record Chunk(List<Block> rows, Mono<Void> sending) {}

    private final Epoch epoch;
    private final Target target;
    private final Function<List<Block>, Mono<Void>> encoder;
    private volatile Mono<Void> underWay = Mono.empty();
    private long rowsBefore;
    private long rows;
    private long bytes;

    BatchWriter(Epoch epoch, Target target, long rowsBefore, Function<List<Block>, Mono<Void>> encoder) {
        this.epoch = epoch;
        this.target = target;
        this.rowsBefore = rowsBefore;
        this.encoder = encoder;
    }

    @Override
    public long chunkBytes() {
        return 4L << 20;
    }

    /** A value that does not fit fails later, when the number of its row is known. */
    @Override
    public Chunk encode(List<Block> chunk) {
        try {
            return new Chunk(
                    chunk, encoder.apply(chunk.stream().map(target::fit).toList()));
        } catch (ValueException e) {
            return new Chunk(chunk, Mono.error(e));
        }
    }

    @Override
    public Flux<WriteResult> append(Chunk chunk) {
        long count = chunk.rows().stream().mapToLong(Block::rowCount).sum();
        Mono<Void> sent = Culprit.guard(epoch, chunk.sending(), count, new Pieces(chunk.rows(), rowsBefore + rows));
        rows += count;
        bytes += chunk.rows().stream().mapToLong(Block::bytes).sum();
        return uncut(sent).thenMany(Flux.empty());
    }

    /** Shields work from a cancel, which would leave the connection in the middle of an exchange. */
    Mono<Void> uncut(Mono<Void> work) {
        return Mono.defer(() -> {
            underWay = work.onErrorMap(error -> Failures.writing(epoch.options(), error))
                    .cache();
            return underWay;
        });
    }

    /** Emits the rows since the last call as one part. */
    @Override
    public Flux<WriteResult> finish() {
        return Flux.defer(() -> {
            WriteResult part = epoch.part(rows, bytes);
            rowsBefore += rows;
            rows = 0;
            bytes = 0;
            return part.rows() == 0 ? Flux.empty() : Flux.just(part);
        });
    }

    /** Drops what is not committed, and gives the connection back. */
    Mono<Void> close() {
        return Mono.defer(() -> underWay).onErrorComplete().then(epoch.session().close());
    }

    Mono<Void> closeAfter(Mono<Void> last) {
        return last.onErrorResume(error -> close().then(Mono.error(error))).then(close());
    }

    private final class Pieces implements Culprit.Batch {
        private final List<Block> chunk;
        private final long before;

        Pieces(List<Block> chunk, long before) {
            this.chunk = chunk;
            this.before = before;
        }

        @Override
        public Mono<Void> send(long from, long to) {
            return encode(List.of(slice(from, to))).sending();
        }

        @Override
        public Mono<Culprit.Suspect> row(long index) {
            Block row = slice(index, index + 1);
            return Mono.just(new Culprit.Suspect(
                    before + index + 1,
                    row.row(0).toString(),
                    row.origins().map(origins -> origins.file(0)).orElse(null),
                    row.origins().map(origins -> origins.line(0)).orElse(null)));
        }

        private Block slice(long from, long to) {
            return Block.concat(chunk).slice((int) from, (int) (to - from));
        }
    }
}
