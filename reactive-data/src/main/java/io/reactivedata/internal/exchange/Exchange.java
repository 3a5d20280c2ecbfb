package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.spill.Footprint;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.ParcelList;
import io.reactivedata.internal.spill.Stash;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What the stages around an exchange are made of, within one process. Tasks take the rows a chunk at a time, and only
 * the receipts for what they have stashed pass through one thread. Rows keep their order within each partition.
 */
public record Exchange(Workspace workspace, int threads, long memoryBudget, int blockRows) {
    /** A task holds its input, a copy and its output. */
    private static final int COPIES = 3;

    /** Stashes take half the budget, and tasks run side by side only while they leave as much free as they hold. */
    private static final long SHARE = 4;

    private static final double BUDGETS_WORTH_PARKING = 4;
    private static final long MIN_TASK_BYTES = 8 << 10;
    private static final long MAX_TASK_BYTES = 256 << 20;
    private static final long MAX_CHUNK_BYTES = 8 << 20;

    /** Dealing less at a time makes parcels so small that their receipts fill the heap, so fewer tasks run instead. */
    private static final long WORTHWHILE_TASK_BYTES = 4 << 20;

    /** Returns the size of the largest partition that one task may take whole, so that all threads can have one. */
    public long taskBytes() {
        long forAll = memoryBudget / (SHARE * COPIES);
        long forEach = Math.max(forAll / threads, Math.min(forAll / 2, WORTHWHILE_TASK_BYTES));
        return Math.max(MIN_TASK_BYTES, Math.min(MAX_TASK_BYTES, forEach));
    }

    /** Returns the size of the work that a task gets where there is a choice. */
    public long chunkBytes() {
        return Math.min(MAX_CHUNK_BYTES, taskBytes() / 2);
    }

    /** Gives work a stash for as long as it is subscribed. */
    public <T> Flux<T> withStash(String name, Function<Stash, Flux<T>> work) {
        return Flux.using(() -> workspace.openStash(name), work, Stash::stop);
    }

    /** Counts memory against the budget for as long as some work is subscribed. */
    public <T> Flux<T> holding(String name, long bytes, Flux<T> work) {
        return Flux.using(() -> workspace.hold(name, bytes), held -> work, Disposable::dispose);
    }

    /** Runs tasks on all threads, as far as memory allows, and emits their output in order. */
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks) {
        return inParallel(name, tasks, threads);
    }

    /** Does the same with at most so many at once. */
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks, int most) {
        return OrderedMerge.of(name, tasks, most, workspace.scope());
    }

    /** Returns a task that makes one block, from input of the given size. */
    public Task<Block> task(long bytes, Supplier<Block> work) {
        return new Task<>(COPIES * bytes, onWorker(work), Block::bytes);
    }

    /** Returns a task whose result holds no memory to speak of. */
    public <T> Task<T> stashing(long bytes, Supplier<T> work) {
        return new Task<>(COPIES * bytes, onWorker(work), made -> 0);
    }

    /** Returns a task that runs stages of its own, which count their own memory. */
    public Task<Block> nested(Flux<Block> stages) {
        return new Task<>(taskBytes(), stages, Block::bytes);
    }

    /** Returns a task that makes any number of blocks, one for each request. */
    public Task<Block> streaming(long bytes, Supplier<Flux<Block>> work) {
        return new Task<>(COPIES * bytes, workspace.onWorker(Flux.defer(work)), Block::bytes);
    }

    public <T> Flux<T> onWorker(Supplier<T> work) {
        return workspace.onWorker(Mono.fromSupplier(work));
    }

    /** Cuts blocks down to the engine's number of rows, and drops those without any. */
    public Flux<Block> inSlices(Flux<Block> blocks) {
        return Regroup.atMost(blocks, blockRows);
    }

    /** Wraps blocks, cut down to what a task may take. */
    public Flux<Parcel> parcels(Flux<Block> blocks) {
        return Fluxes.expand(blocks, block -> Regroup.atMost(Flux.just(block), rowsPerParcel(block)))
                .map(block -> Parcel.of(block.withColumns(
                        block.schema(),
                        block.columns().stream().map(Exchange::compact).toList())));
    }

    private int rowsPerParcel(Block block) {
        return (int) Math.max(1, Math.min(blockRows, block.rowCount() * taskBytes() / Footprint.flat(block)));
    }

    /** A few rows are charged for only their share of a dictionary, so they must not keep a large one alive. */
    private static Column compact(Column column) {
        boolean sparse = column instanceof DictionaryColumn encoded
                && encoded.dictionary().size() > 8L * column.size();
        return sparse ? column.flat() : column;
    }

    /** Keeps all rows together, until it is known how many there are. */
    public Mono<Partition> keep(String name, Flux<Block> blocks, Stash stash) {
        return perChunk(
                        name,
                        parcels(blocks),
                        chunk -> Partition.of(chunk.parcels().stream()
                                .map(parcel -> stash.add(parcel.take()))
                                .toList()))
                .collectList()
                .map(Partition::concat);
    }

    /** Gives work the first rows of an input, which wait in memory, and the rest as they come. */
    public <T> Flux<T> withLookahead(String name, Flux<Block> blocks, Function<Lookahead, Flux<T>> work) {
        return withStash(name, stash -> Lookahead.of(parcels(blocks), stash, taskBytes(), work));
    }

    /** Takes chunks of rows through a map side, and returns its partitions. */
    public Mono<List<Partition>> scatter(String name, Flux<Parcel> rows, MapSide side, Stash stash) {
        return perChunk(name, rows, chunk -> deal(chunk.takeEach(), side, stash))
                .collect(
                        () -> Stream.<List<Parcel>>generate(ParcelList::new)
                                .limit(side.partitions())
                                .toList(),
                        (partitions, dealt) -> dealt.forEach(
                                (target, parcel) -> partitions.get(target).add(parcel)))
                .map(partitions -> partitions.stream().map(Partition::of).toList())
                .doOnNext(partitions -> {
                    // Memory would spare few of these rows the disk, and the tasks that take them can make more of it.
                    if (partitions.stream().mapToLong(Partition::bytes).sum() > BUDGETS_WORTH_PARKING * memoryBudget) {
                        stash.park();
                    }
                });
    }

    private static Map<Integer, Parcel> deal(List<Block> blocks, MapSide side, Stash stash) {
        Map<Integer, Parcel> dealt = new HashMap<>();
        side.dealAll(blocks, (rows, partition) -> dealt.put(partition, stash.add(rows)));
        return dealt;
    }

    /** Runs a task for each chunk of rows, as {@link #stashing} makes them. */
    public <T> Flux<T> perChunk(String name, Flux<Parcel> rows, Function<Partition, T> work) {
        return inParallel(name, chunks(rows).map(chunk -> stashing(chunk.bytes(), () -> work.apply(chunk))));
    }

    /** Folds rows into one block, a chunk at a time: {@code shrink} gets its last result and the next chunk, as one. */
    public Mono<Block> fold(Partition rows, Function<Partition, Block> load, UnaryOperator<Block> shrink) {
        return Mono.defer(() -> {
            List<Block> soFar = new ArrayList<>();
            return Fluxes.expand(
                            chunks(rows.flux()),
                            chunk -> onWorker(() -> {
                                soFar.add(load.apply(chunk));
                                Block shrunk = shrink.apply(Block.concat(soFar));
                                soFar.clear();
                                soFar.add(shrunk);
                                return shrunk;
                            }))
                    .last();
        });
    }

    public Flux<Partition> chunks(Flux<Parcel> rows) {
        return Flux.defer(() -> {
            AtomicLong bytes = new AtomicLong();
            return rows.bufferUntil(parcel -> {
                        // Keys and ids are made for each row, however narrow it is.
                        boolean full = bytes.addAndGet(parcel.bytes() + 32L * parcel.rows()) >= chunkBytes();
                        if (full) {
                            bytes.set(0);
                        }
                        return full;
                    })
                    .map(Partition::of);
        });
    }

    /** Puts neighbours together while they stay small, so that a few rows do not become many tasks and blocks. */
    public <T> List<List<T>> packed(List<T> items, ToLongFunction<T> bytes) {
        long most = chunkBytes() / 16;
        List<List<T>> packs = new ArrayList<>();
        long packBytes = 0;
        for (T item : items) {
            long itemBytes = bytes.applyAsLong(item);
            if (itemBytes > 0) {
                if (packs.isEmpty() || packBytes + itemBytes > most) {
                    packs.add(new ArrayList<>());
                    packBytes = 0;
                }
                packs.get(packs.size() - 1).add(item);
                packBytes += itemBytes;
            }
        }
        return packs;
    }
}
