package io.reactivedata.internal.wiring;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.error.SchemaException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.job.Committed;
import io.reactivedata.internal.job.Epochs;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.stage.ElementBatches;
import io.reactivedata.internal.stage.Encoding;
import io.reactivedata.internal.stage.Feeds;
import io.reactivedata.internal.stage.Segment;
import io.reactivedata.internal.write.Writes;
import io.reactivedata.internal.write.Written;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What a subscriber can have of a run. It takes one of these.
 *
 * @param epochs null unless the run has no end
 */
public record Outputs(
        Wiring flow, RunPlan plan, Writes writes, @Nullable Epochs epochs, Scope scope, SpillArea spillArea) {
    /** Returns the blocks of the dataset, which carry each finished part once. */
    public Flux<Block> blocks() {
        return perEpoch(this::blocksWithParts);
    }

    /** Emits nothing, and ends when all rows have been computed. */
    public Flux<List<Void>> nothing() {
        return flow.wireWithoutOutput().then(writes.finish()).thenMany(Flux.empty());
    }

    private Flux<Block> blocksWithParts() {
        Flux<Block> blocks = flow.wire(true).end();
        Queue<WriteResult> parts = new ConcurrentLinkedQueue<>();
        writes.all().forEach(write -> write.onPart(parts::add));
        Mono<Block> carrier = Mono.fromSupplier(() -> parts.isEmpty() ? null : Block.empty(flow.outputSchema()));
        return blocks.concatWith(writes.finish().then(carrier)).map(block -> carrying(block, parts));
    }

    private static Block carrying(Block block, Queue<WriteResult> parts) {
        List<WriteResult> carried =
                Stream.generate(parts::poll).takeWhile(Objects::nonNull).toList();
        BlockMetadata metadata = block.metadata();
        return carried.isEmpty() && metadata.writeResults().isEmpty()
                ? block
                : block.withMetadata(new BlockMetadata(metadata.task(), metadata.rowOffset(), carried));
    }

    /** Returns the elements of the dataset in batches, made by the workers rather than on the subscriber's thread. */
    public <T> Flux<List<T>> elements(ElementType<T> type) {
        Scope own = flow.outputScope("rows");
        OperatorMeter meter = own.meter();
        ElementBatches<T> batches = new ElementBatches<>(type, flow.outputSchema(), own);
        return perEpoch(() -> flow.wire(true)
                .endWithShort(meter, blocks -> batches.tasks(blocks.map(meter::count)))
                .concatWith(writes.finish().then(Mono.empty())));
    }

    /** Returns the bytes of the dataset in a format, encoded by the workers. */
    public Flux<List<ByteBuffer>> bytes(DataFormat format) {
        Segment rows = epochs == null
                ? flow.wire(true)
                : new Segment(scope, plan.settings().threads(), false)
                        .from(blocks().filter(block -> block.rowCount() > 0));
        if (epochs == null && plan.onlyStreams()) {
            scope.brake().markCheap();
        }
        return Encoding.of(
                rows,
                flow.outputSchema(),
                format,
                epochs == null ? writes.finish() : Mono.empty(),
                flow.outputScope("encode(" + format + ")"),
                spillArea);
    }

    /** Emits the results of consumers that share the blocks of the dataset. */
    public <R> Flux<List<R>> fed(Feeds<R> feeds) {
        if (epochs != null) {
            throw new SchemaException(feeds.site()
                    .locate("Cannot split an unbounded dataset: each consumer would wait for the end of its share"));
        }
        return feeds.run(flow.wire(true).end(), flow.outputSchema(), flow.outputScope("streamingSplit"), spillArea)
                .concatWith(writes.finish().then(Mono.empty()));
    }

    /** Emits the parts of the wanted writes: of a bounded run as they are staged, and else as they are committed. */
    public Flux<WriteResult> results(List<Plan.Then> wanted) {
        if (epochs != null) {
            return epochs(wanted).concatMapIterable(Committed::writes, 1).concatMapIterable(Written::parts, 1);
        }
        flow.wire(false);
        return Flux.create(parts -> {
            wanted.stream().map(writes::of).distinct().forEach(write -> write.onPart(parts::next));
            parts.onDispose(writes.stageAll(() -> flow.wire(false)).subscribe(null, parts::error, parts::complete));
        });
    }

    /** Emits what the wanted writes did: of a bounded run once it is staged, and else as each epoch is committed. */
    public Flux<Committed> epochs(List<Plan.Then> wanted) {
        LongFunction<Mono<Committed>> summary = epoch -> Mono.fromSupplier(() -> new Committed(
                epoch, wanted.stream().map(node -> writes.of(node).written()).toList()));
        Supplier<Flux<Committed>> staged = () -> {
            flow.wire(false);
            return writes.stageAll(() -> flow.wire(false)).thenMany(Flux.empty());
        };
        return epochs == null ? staged.get().concatWith(summary.apply(0)) : epochs.run(staged, summary);
    }

    /** Wires an output now, or if the run has no end, anew for each epoch. */
    private <T> Flux<T> perEpoch(Supplier<Flux<T>> output) {
        return epochs == null ? output.get() : epochs.run(output, epoch -> Mono.empty());
    }
}
