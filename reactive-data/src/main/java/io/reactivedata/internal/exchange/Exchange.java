package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.flow.Window;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.spill.Stash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What the stages around an exchange are made of, on the local engine. Tasks take the rows a chunk at a time, and only
 * the receipts for what they have stashed pass through one thread. Rows keep their order within each partition.
 */
public record Exchange(Scope scope, SpillArea spillArea, int threads, long memoryBudget, int blockRows) {
    /** A task holds its input, a copy and its output. */
    private static final int COPIES = 3;

    /** Stashes take half the budget, and tasks run side by side only while they leave as much free as they hold. */
    private static final long SHARE = 4;

    private static final long MIN_TASK_BYTES = 8 << 10;
    private static final long MAX_TASK_BYTES = 256 << 20;
    private static final long MAX_CHUNK_BYTES = 8 << 20;

    /** Returns the size of the largest partition that one task may take whole, so that all threads can have one. */
    public long taskBytes() {
        return Math.max(MIN_TASK_BYTES, Math.min(MAX_TASK_BYTES, memoryBudget / (SHARE * COPIES * threads)));
    }

    /** Returns the size of the work that a task gets where there is a choice. */
    public long chunkBytes() {
        return Math.min(MAX_CHUNK_BYTES, taskBytes() / 2);
    }

    /** Gives work a stash for as long as it is subscribed. */
    public <T> Flux<T> withStash(String name, Function<Stash, Flux<T>> work) {
        return Flux.using(() -> Stash.open(name, scope, spillArea), work, Stash::stop);
    }

    /** Counts memory against the budget for as long as some work is subscribed. */
    public <T> Flux<T> holding(String name, long bytes, Flux<T> work) {
        return Flux.using(
                () -> scope.reserve(name),
                memory -> {
                    memory.take(bytes);
                    return work;
                },
                Reservation::close);
    }

    /** Runs tasks on all threads, as far as memory allows, and emits their output in order. */
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks) {
        return Flux.defer(() -> {
            Window window = new Window(threads, 2 * threads + 1);
            return new OrderedMerge<>(name, tasks, threads, window, scope).doOnNext(item -> window.widen());
        });
    }

    /** Returns a task that makes one block, from input of the given size. */
    public Task<Block> task(long bytes, Supplier<Block> work) {
        return new Task<>(COPIES * bytes, onWorker(work), Block::bytes);
    }

    /** Returns a task that runs stages of its own, which count their own memory. */
    public Task<Block> nested(Flux<Block> stages) {
        return new Task<>(taskBytes(), stages, Block::bytes);
    }

    /** Returns a task that makes any number of blocks, one for each request. */
    public Task<Block> streaming(long bytes, Supplier<Flux<Block>> work) {
        return new Task<>(COPIES * bytes, scope.onWorker(Flux.defer(work)), Block::bytes);
    }

    public <T> Flux<T> onWorker(Supplier<T> work) {
        return scope.onWorker(Mono.fromSupplier(work));
    }

    /** Cuts blocks down to the engine's number of rows, and drops those without any. */
    public Flux<Block> inSlices(Flux<Block> blocks) {
        return Regroup.atMost(blocks, blockRows);
    }

    public Flux<Parcel> parcels(Flux<Block> blocks) {
        return inSlices(blocks)
                .map(block -> Parcel.of(block.withColumns(
                        block.schema(),
                        block.columns().stream().map(Exchange::compact).toList())));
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

    /** Sends each row to its partition, after a chunk of them has been through {@code prepare}. */
    public Mono<List<Partition>> scatter(
            String name, Flux<Parcel> rows, UnaryOperator<Block> prepare, Router router, Stash stash) {
        return perChunk(name, rows, chunk -> deal(prepare.apply(chunk.take()), router, stash))
                .collect(
                        () -> Stream.<List<Parcel>>generate(ArrayList::new)
                                .limit(router.partitions())
                                .toList(),
                        (partitions, dealt) -> dealt.forEach(
                                (target, parcel) -> partitions.get(target).add(parcel)))
                .map(partitions -> partitions.stream().map(Partition::of).toList());
    }

    private static Map<Integer, Parcel> deal(Block block, Router router, Stash stash) {
        int[] targets = router.route(block);
        int[] counts = new int[router.partitions()];
        for (int target : targets) {
            counts[target]++;
        }
        int[][] rows = new int[counts.length][];
        Arrays.setAll(rows, target -> new int[counts[target]]);
        for (int row = targets.length - 1; row >= 0; row--) {
            rows[targets[row]][--counts[targets[row]]] = row;
        }
        Map<Integer, Parcel> dealt = new HashMap<>();
        for (int target = 0; target < rows.length; target++) {
            if (rows[target].length > 0) {
                dealt.put(target, stash.add(block.take(rows[target], rows[target].length)));
            }
        }
        return dealt;
    }

    /** Runs a task for each chunk of rows, whose result holds no memory to speak of. */
    public <T> Flux<T> perChunk(String name, Flux<Parcel> rows, Function<Partition, T> work) {
        return inParallel(
                name,
                chunks(rows)
                        .map(chunk ->
                                new Task<>(COPIES * chunk.bytes(), onWorker(() -> work.apply(chunk)), made -> 0)));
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
