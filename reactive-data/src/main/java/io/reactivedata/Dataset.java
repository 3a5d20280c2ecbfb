package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Expressions;
import io.reactivedata.expr.SortKey;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.BatchSize;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.function.BlockTransformer;
import io.reactivedata.function.RowFunction;
import io.reactivedata.function.RowPredicate;
import io.reactivedata.function.ShareConsumer;
import io.reactivedata.function.Tensors;
import io.reactivedata.internal.lineage.PlanLoader;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.Chain;
import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.EpochPlans;
import io.reactivedata.internal.plan.FunctionOps;
import io.reactivedata.internal.plan.JoinSpec;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Plans;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.ShuffleOps;
import io.reactivedata.internal.plan.SplitOps;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.source.BlockFeed;
import io.reactivedata.internal.source.DecodedSource;
import io.reactivedata.internal.source.ListSource;
import io.reactivedata.internal.source.PublisherSource;
import io.reactivedata.internal.source.PublisherStream;
import io.reactivedata.internal.source.RangeSource;
import io.reactivedata.internal.stage.Feeds;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A lazy, immutable recipe for rows, seen as elements of {@code T}: a record, a single value, or {@link Row}. Building
 * one touches nothing, and each subscription to one of its results is a new run. What follows holds for every method
 * that does not say otherwise.
 *
 * <p><b>Demand.</b> No task starts before the first request. A run then works a few blocks ahead of its subscriber, and
 * one that has stalled holds no thread. Subscribing, requesting and cancelling never block.
 *
 * <p><b>Order.</b> Rows keep the order of their source, on any number of threads. Functions run on the engine's
 * workers, several at once, and may block.
 *
 * <p><b>Memory.</b> Rows stream as columnar blocks within the {@link Engine}'s budget. Steps that need all their input,
 * such as sorts, groups and joins, spill to disk what does not fit.
 *
 * <p><b>Cancel.</b> A cancel aborts the run's writes, closes its files and deletes its spill. It interrupts no
 * function.
 *
 * <p><b>Errors.</b> A wrong argument throws at once. Every other failure arrives as {@code onError}, as a {@link
 * io.reactivedata.error.DataException}, once the run has cleaned up. A wrong column or type fails before the first
 * task, and a bad row fails the run unless {@link #onBadRows} sets it aside.
 */
public sealed class Dataset<T> permits Snapshot {
    private static final int PUBLISHER_BLOCK_ROWS = 4096;
    private static final Duration PUBLISHER_WAIT = Duration.ofMillis(50);

    private final Plan plan;
    private final ElementType<T> type;
    private final Backing backing;

    Dataset(Plan plan, ElementType<T> type, Backing backing) {
        this.plan = plan;
        this.type = type;
        this.backing = backing;
    }

    /** Reads a source in blocks of a size that suits the cache. */
    public static Dataset<Row> read(Source source) {
        return reading(source, 0, ElementType.ROW);
    }

    /**
     * Reads a source as {@code parallelism} blocks: large inputs are split as they stream, and small ones are grouped.
     * Where the source knows its row counts there are exactly that many, or one for each row if there are fewer rows;
     * otherwise about that many. There are more if a block would pass 32 MiB.
     */
    public static Dataset<Row> read(Source source, int parallelism) {
        return reading(source, Arguments.positive(parallelism, "blocks"), ElementType.ROW);
    }

    /** Returns the numbers from 0 to {@code count - 1}, in the column {@code id}. */
    public static Dataset<Row> range(long count) {
        return read(new RangeSource(count));
    }

    /** Returns those numbers in as many blocks as {@link #read(Source, int)} would. */
    public static Dataset<Row> range(long count, int parallelism) {
        return read(new RangeSource(count), parallelism);
    }

    /** Returns the elements that a list has now. */
    public static <T> Dataset<T> of(Class<T> type, List<T> elements) {
        return listing(ElementType.of(type), elements);
    }

    /** Returns the rows that a list has now. Their columns are matched to the schema by name. */
    public static Dataset<Row> of(Schema schema, List<Row> rows) {
        return listing(ElementType.of(schema), rows);
    }

    /** Returns the elements of a publisher, in blocks of up to 4,096 that wait at most 50 ms to fill. */
    public static <T> Dataset<T> from(Class<T> type, Publisher<T> elements) {
        return from(type, elements, PUBLISHER_BLOCK_ROWS, PUBLISHER_WAIT);
    }

    /**
     * Returns the elements of a publisher, which each run subscribes to with its own context, and requests a block at a
     * time. A block leaves when it has {@code blockRows} rows, or when its first has waited {@code maxWait}.
     */
    public static <T> Dataset<T> from(Class<T> type, Publisher<T> elements, int blockRows, Duration maxWait) {
        return reading(
                new PublisherSource<>(ElementType.of(type), elements, blockRows, maxWait), 0, ElementType.of(type));
    }

    /**
     * Returns the elements of a publisher that need not end, as an unbounded dataset, whose writes commit in epochs. A
     * graceful stop commits all that it has emitted, and a crash loses the open epoch.
     */
    public static <T> Dataset<T> stream(Class<T> type, Publisher<T> elements) {
        return streaming(ElementType.of(type), elements);
    }

    /** Does the same with rows of a schema. */
    public static Dataset<Row> stream(Schema schema, Publisher<Row> rows) {
        return streaming(ElementType.of(schema), rows);
    }

    /** Does as {@link #from(Class, Publisher)} with rows of a schema. */
    public static Dataset<Row> from(Schema schema, Publisher<Row> rows) {
        return read(new PublisherSource<>(ElementType.of(schema), rows, PUBLISHER_BLOCK_ROWS, PUBLISHER_WAIT));
    }

    /** Returns the rows in a stream of bytes. See {@link #decode(Class, DataFormat, Publisher)}. */
    public static Dataset<Row> decode(DataFormat format, Publisher<ByteBuffer> bytes) {
        return decode(Row.class, format, bytes);
    }

    /**
     * Returns the records in a stream of bytes, which one run can read. It subscribes with its own context, requests as it
     * reads, and copies each buffer before {@code onNext} returns. Bytes that are malformed or do not fit the record fail
     * it with a {@link io.reactivedata.error.BadInputException}; an error of the publisher becomes the cause of a
     * {@link io.reactivedata.error.ReadException}.
     */
    public static <T> Dataset<T> decode(Class<T> type, DataFormat format, Publisher<ByteBuffer> bytes) {
        return reading(new DecodedSource(type, format, bytes), 0, ElementType.of(type));
    }

    /** Loads a plan that needs no function, record or connection. */
    public static Dataset<Row> fromLineage(Lineage lineage) {
        return fromLineage(lineage, Catalog.empty());
    }

    /**
     * Loads a plan, without any I/O. One that has a write loads only as a {@link Job}.
     *
     * @throws io.reactivedata.error.LineageException if it needs what the catalog does not offer or allow
     */
    public static Dataset<Row> fromLineage(Lineage lineage, Catalog catalog) {
        return new Dataset<>(PlanLoader.dataset(lineage.document(), catalog.registry()), ElementType.ROW, Backing.NONE);
    }

    /** Keeps the rows for which a condition is true. A source may use it to skip data. */
    public Dataset<T> filter(Expr condition) {
        return then(new RowOps.Filter(requireNonNull(condition, "condition")), type);
    }

    /** Keeps the rows that a function accepts. It sees every column, so no source can skip data for it. */
    public Dataset<T> filter(RowPredicate<? super T> predicate) {
        return then(new FunctionOps.FilterRows<>(type, requireNonNull(predicate, "predicate")), type);
    }

    /** Makes a {@link #onBadRows bad row} of each row for which a condition is false or null. */
    public Dataset<T> require(Expr condition) {
        return then(new RowOps.Require(requireNonNull(condition, "condition")), type);
    }

    /**
     * Sets aside the bad rows of the steps before this one, instead of failing the run: rows that cannot be parsed, do not
     * bind to their record, fail a {@link #require requirement} or an expression, or make a row function throw. All other
     * rows go on. Steps that another branch of the run shares are covered only if it names the same {@code rejects}.
     */
    public Dataset<T> onBadRows(Rejects rejects) {
        return then(new RowOps.OnBadRows(requireNonNull(rejects, "rejects")), type);
    }

    /** Keeps the first rows. Reading starts with one task, and widens only if that is not enough. */
    public Dataset<T> limit(long rows) {
        return then(new RowOps.Limit(Arguments.notNegative(rows, "rows")), type);
    }

    /**
     * Orders the rows by some columns, from the least values up, with nulls last. Rows that tie keep their order. None
     * leaves before all have been read.
     */
    public Dataset<T> sort(String first, String... more) {
        return sort(Arguments.listOf(first, more));
    }

    public Dataset<T> sort(List<String> columns) {
        return sortBy(columns.stream().map(SortKey::asc).toList());
    }

    /** Orders the rows by some keys. Rows that tie keep their order. Under a {@link #limit}, only the top rows are kept. */
    public Dataset<T> sort(SortKey first, SortKey... more) {
        return sortBy(Arguments.listOf(first, more));
    }

    /** Does the same with a list, under another name since Java cannot tell two lists apart. */
    public Dataset<T> sortBy(List<SortKey> keys) {
        return then(new KeyedOps.Sort(Arguments.atLeastOne(keys, "column")), type);
    }

    /** Returns these rows and then the other's. Both need the same column names, in any order; types are widened. */
    public Dataset<T> union(Dataset<T> other) {
        Plan both = Plan.Union.of(plan, other.plan, CallSite.into(Dataset.class));
        return derived(both, type.claimedAt() != null ? type : other.type, backing.and(other.backing));
    }

    /** Pairs each row with each of the other's that is equal in some columns of the same names. */
    public Dataset<Row> join(Dataset<?> other, String first, String... more) {
        return join(other, Join.on(first, more));
    }

    public Dataset<Row> join(Dataset<?> other, List<String> columns) {
        return join(other, Join.on(columns));
    }

    /**
     * Joins these rows, the left side, with the other's, in no particular order. A null key matches nothing. The result has
     * the left columns and then the right ones. A key of the same name on both sides appears once, and any other right
     * column whose name is taken gets a {@link Join#suffix suffix}. It is quickest with the smaller side on the right.
     */
    public Dataset<Row> join(Dataset<?> other, Join how) {
        return joining(other, how.spec());
    }

    /** Pairs each row with the other's at the same position, and names columns as a join does. Both need as many rows. */
    public Dataset<Row> zip(Dataset<?> other) {
        return joining(other, JoinSpec.ZIP);
    }

    /** Cuts the rows, in their order, into blocks of exactly this many. The last may be short. */
    public Dataset<T> rebatch(int rows) {
        return rebatch(BatchSize.of(rows));
    }

    public Dataset<T> rebatch(BatchSize size) {
        return then(new BatchOps.Rebatch(requireNonNull(size, "size")), type);
    }

    /** Cuts the rows, in their order, into this many even blocks: fewer if rows are few, more if one would pass 32 MiB. */
    public Dataset<T> repartition(int blocks) {
        return then(new BatchOps.Repartition(Arguments.positive(blocks, "blocks")), type);
    }

    /** Deals the rows into about this many blocks, so that those which are equal in some columns are in the same one. */
    public Dataset<T> repartition(int blocks, String first, String... more) {
        return repartition(blocks, Arguments.listOf(first, more));
    }

    public Dataset<T> repartition(int blocks, List<String> columns) {
        List<String> keys = Arguments.atLeastOne(columns, "column");
        return then(new BatchOps.RepartitionByKey(Arguments.positive(blocks, "blocks"), keys), type);
    }

    /** Puts all rows in a random order, which depends only on the seed and the order that they have now. */
    public Dataset<T> shuffle(long seed) {
        return then(new ShuffleOps.Shuffle(seed, 0), type);
    }

    /** Shuffles each window of so many consecutive rows by itself, in memory, as the rows stream by. */
    public Dataset<T> shuffleWithin(int rows, long seed) {
        return then(new ShuffleOps.ShuffleWithin(Arguments.positive(rows, "rows in a window"), seed, 0), type);
    }

    /** Keeps each row with a probability, by a draw that depends only on the seed and the row's position. */
    public Dataset<T> sample(double fraction, long seed) {
        return then(new SplitOps.Sample(fraction, seed), type);
    }

    /** Deals the rows in turn to so many datasets. Each reads this one, unless they run in one {@link Job}. */
    public List<Dataset<T>> split(int shares) {
        CallSite site = CallSite.into(Dataset.class);
        return IntStream.range(0, Arguments.positive(shares, "shares"))
                .mapToObj(index -> then(new Step(new SplitOps.Share(index, shares), site), type))
                .toList();
    }

    /** Puts each row on one of two sides. Each reads this dataset, unless they run in one {@link Job}. */
    public TrainTest<T> trainTestSplit(Holdout holdout) {
        return new TrainTest<>(then(holdout.train(), type), then(holdout.test(), type));
    }

    /**
     * Feeds the shares of a {@link #split} to as many consumers from one run, at the pace of the slowest, and returns
     * their results in order. One that stops early gives up only its own rows. One that fails ends them all.
     */
    public <R> Mono<List<R>> streamingSplit(int shares, ShareConsumer<Dataset<T>, R> consumer) {
        requireNonNull(consumer, "consumer");
        CallSite site = CallSite.into(Dataset.class);
        Feeds<R> feeds = new Feeds<>(Arguments.positive(shares, "shares"), site, (index, rows) -> {
            Step share = new Step(new SplitOps.Share(index, shares), site);
            return consumer.consume(index, fedBy(rows).then(share, type));
        });
        return backing.ask(engine -> engine.feed(plan, feeds));
    }

    /**
     * Computes the rows once, and emits them so many times. A shuffle before this has a new order each time, and the
     * steps after it run again, if they are all functions, filters, changes of columns or batchings.
     */
    public Dataset<T> repeat(int epochs) {
        return withPlan(EpochPlans.of(plan, backing.eager())
                .repeated(Arguments.positive(epochs, "epochs"), CallSite.into(Dataset.class)));
    }

    /** Returns one epoch of a {@link #repeat} by itself, counted from 0. */
    public Dataset<T> epoch(int number) {
        return withPlan(EpochPlans.of(plan, backing.eager())
                .single((int) Arguments.notNegative(number, "epochs before this one")));
    }

    /** Emits each so many blocks as a dataset that holds them in memory. Take them with {@code concatMap}. */
    public Flux<Dataset<T>> windows(int blocks) {
        return blocks().filter(block -> block.rowCount() > 0)
                .buffer(Arguments.positive(blocks, "blocks in a window"))
                .map(window -> fedBy(BlockFeed.of("window", window)));
    }

    /** Runs this dataset, and whatever is made from it, on an engine. */
    public Dataset<T> on(Engine engine) {
        return new Dataset<>(plan, type, backing.on(engine));
    }

    /**
     * Keeps these rows as runs first compute them, so that later runs start from here. After narrow steps each task's
     * output is kept as it finishes, and else the whole. No run waits for another.
     */
    public Snapshot<T> cache() {
        return Snapshot.of(plan, type, backing, CallSite.into(Dataset.class));
    }

    /** Computes and keeps these rows on each subscription, and emits the snapshot once its writes have committed. */
    public Mono<Snapshot<T>> materialize() {
        CallSite site = CallSite.into(Dataset.class);
        return Mono.defer(() -> Snapshot.of(plan, type, backing, site).computed());
    }

    /**
     * Starts to compute these rows now, and each further step as it is added. Each is a snapshot that lets go of the one
     * before it. A run waits for the steps that it needs, and fails if one of them has.
     */
    public Snapshot<T> eager() {
        return Snapshot.of(plan, type, backing.eager(true), CallSite.into(Dataset.class))
                .started();
    }

    /** Ends {@link #eager} mode: further steps wait for a run again. */
    public Dataset<T> lazy() {
        return new Dataset<>(plan, type, backing.eager(false));
    }

    /**
     * Bounds how much of the last step runs at once: tasks of a read, blocks of a function, or calls of {@link #mapAsync}.
     * The default is the engine's number of threads, and 16 calls. Only calls can outnumber the threads.
     */
    public Dataset<T> concurrency(int most) {
        return withPlan(Plans.withConcurrency(plan, Arguments.positive(most, "tasks at once")));
    }

    /**
     * Sees the rows as records, and keeps only the record's columns. They are matched by name, exactly or else ignoring
     * case, spaces and underscores, and converted without loss. A read of text just before takes its types from the record.
     */
    public <R> Dataset<R> as(Class<R> target) {
        ElementType<R> seen = ElementType.of(target);
        return target == Row.class
                ? new Dataset<>(plan, seen, backing)
                : then(new ColumnOps.As(target), seen.withClaim(CallSite.into(Dataset.class)));
    }

    /** Keeps some columns, in the order given. A source need not read the others. */
    public Dataset<Row> select(String first, String... more) {
        return select(Arguments.listOf(first, more));
    }

    public Dataset<Row> select(List<String> columns) {
        return selecting(Arguments.atLeastOne(columns, "column").stream()
                .map(Expressions::col)
                .toList());
    }

    /** Computes a column from each expression, named by {@link Expr#as} or else by its text. */
    public Dataset<Row> select(Expr first, Expr... more) {
        return selectExprs(Arguments.listOf(first, more));
    }

    /** Does the same with a list, under another name since Java cannot tell two lists apart. */
    public Dataset<Row> selectExprs(List<Expr> columns) {
        return selecting(Arguments.atLeastOne(columns, "column"));
    }

    /** Leaves out some columns, which must exist. */
    public Dataset<Row> drop(String first, String... more) {
        return drop(Arguments.listOf(first, more));
    }

    public Dataset<Row> drop(List<String> columns) {
        return then(new ColumnOps.Drop(Arguments.atLeastOne(columns, "column")), ElementType.ROW);
    }

    /** Gives a column another name, in its place. */
    public Dataset<Row> rename(String from, String to) {
        return then(new ColumnOps.Rename(requireNonNull(from, "from"), requireNonNull(to, "to")), ElementType.ROW);
    }

    /** Adds a column at the end, or replaces the one of that name in its place. */
    public Dataset<Row> withColumn(String name, Expr value) {
        ColumnOps.Output column = new ColumnOps.Output(requireNonNull(name, "name"), requireNonNull(value, "value"));
        return then(new ColumnOps.WithColumn(column), ElementType.ROW);
    }

    /** Makes a row of each element of a list column, or entry of a map column. A null or empty one makes no row. */
    public Dataset<Row> explode(String column) {
        return then(new RowOps.Explode(requireNonNull(column, "column")), ElementType.ROW);
    }

    /** Reduces all rows to one, also if there are none. */
    public Dataset<Row> aggregate(Expr first, Expr... more) {
        return aggregate(Arguments.listOf(first, more));
    }

    public Dataset<Row> aggregate(List<Expr> aggregates) {
        return then(new ColumnOps.Aggregate(Arguments.atLeastOne(aggregates, "aggregate")), ElementType.ROW);
    }

    /** Groups the rows that are equal in some columns. Nulls are equal here, and so are NaNs and the two zeros. */
    public GroupedDataset<T> groupBy(String first, String... more) {
        return groupBy(Arguments.listOf(first, more));
    }

    public GroupedDataset<T> groupBy(List<String> columns) {
        return new GroupedDataset<>(this, type, Arguments.atLeastOne(columns, "column"));
    }

    /** Groups the rows by windows of event time, and by any columns. It works on an unbounded dataset too. */
    public WindowedDataset groupBy(Tumbling windows, String... columns) {
        return groupBy(windows, List.of(columns));
    }

    public WindowedDataset groupBy(Tumbling windows, List<String> columns) {
        return new WindowedDataset(this, windows.spec(), List.copyOf(columns));
    }

    /** Keeps one of each set of equal rows, in no particular order. Values are equal as they are for {@link #groupBy}. */
    public Dataset<T> distinct() {
        return then(new KeyedOps.Distinct(List.of()), type);
    }

    /** Keeps the first of each set of rows that are equal in some columns, in no particular order. */
    public Dataset<T> distinct(String first, String... more) {
        return distinct(Arguments.listOf(first, more));
    }

    public Dataset<T> distinct(List<String> columns) {
        return then(new KeyedOps.Distinct(Arguments.atLeastOne(columns, "column")), type);
    }

    /**
     * Replaces each row by what a function returns. If that throws, the row is a {@link #onBadRows bad row}. A {@link
     * Row} that it is given is a view of its block, so {@link Row#detach detach} one that it keeps.
     */
    public <R> Dataset<R> map(Class<R> result, RowFunction<? super T, ? extends R> function) {
        return mapping(ElementType.of(result), function);
    }

    /** Does the same with results that are rows of a schema. */
    public Dataset<Row> map(Schema result, RowFunction<? super T, Row> function) {
        return mapping(ElementType.of(result), function);
    }

    /** Replaces each row by any number of results, which are taken from their iterator as blocks are requested. */
    public <R> Dataset<R> flatMap(Class<R> result, RowFunction<? super T, ? extends Iterable<? extends R>> function) {
        return flatMapping(ElementType.of(result), function);
    }

    public Dataset<Row> flatMap(Schema result, RowFunction<? super T, ? extends Iterable<Row>> function) {
        return flatMapping(ElementType.of(result), function);
    }

    /** Calls without a rate limit, timeout or retries. See {@link #mapAsync(Class, RowFunction, AsyncOptions)}. */
    public <R> Dataset<R> mapAsync(Class<R> result, RowFunction<? super T, ? extends Mono<? extends R>> call) {
        return mapAsync(result, call, AsyncOptions.defaults());
    }

    /**
     * Replaces each row by the result of an asynchronous call, or by none if that completes empty. The order is kept,
     * at most {@link #concurrency} calls are open at once, and they see the subscriber's context. A call whose last
     * attempt fails makes a {@link #onBadRows bad row}, and a cancel cancels those that are open.
     */
    public <R> Dataset<R> mapAsync(
            Class<R> result, RowFunction<? super T, ? extends Mono<? extends R>> call, AsyncOptions options) {
        return calling(ElementType.of(result), call, options);
    }

    public Dataset<Row> mapAsync(Schema result, RowFunction<? super T, Mono<Row>> call) {
        return mapAsync(result, call, AsyncOptions.defaults());
    }

    public Dataset<Row> mapAsync(Schema result, RowFunction<? super T, Mono<Row>> call, AsyncOptions options) {
        return calling(ElementType.of(result), call, options);
    }

    /** Replaces each block by one of the given schema. No single row is to blame if it throws, so that fails the run. */
    public Dataset<Row> mapBlocks(Schema result, BlockFunction function) {
        return then(
                new FunctionOps.MapBlocks(requireNonNull(result, "result"), requireNonNull(function, "function")),
                ElementType.ROW);
    }

    /** Like {@link #mapBlocks}, with blocks of an exact size. {@link Tensors} makes arrays of them. */
    public Dataset<Row> mapBatches(Schema result, BatchSize size, BlockFunction function) {
        return then(new BatchOps.MapByFunction(result, size, function), ElementType.ROW);
    }

    /** Takes batches through models or clients, of which a run opens at most {@link #concurrency}, and closes all. */
    public Dataset<Row> mapBatches(Schema result, BatchSize size, BatchMapper.Opener mapper) {
        return then(new BatchOps.MapByMapper(result, size, mapper), ElementType.ROW);
    }

    /**
     * Applies an operator of your own, whose blocks must have the given schema. Blocks are large, so pass a small
     * concurrency and prefetch to any Reactor operator in it that queues.
     */
    public Dataset<Row> transformBlocks(Schema result, BlockTransformer operator) {
        return then(
                new FunctionOps.TransformBlocks(requireNonNull(result, "result"), requireNonNull(operator, "operator")),
                ElementType.ROW);
    }

    /** Adds a write, which does nothing until it is run. */
    public Write<T> write(Sink sink) {
        return new Write<>(checked(), new Step(new RowOps.WriteTo(sink), CallSite.into(Dataset.class)));
    }

    /** Emits the elements, which the workers make a block at a time. Cancelling aborts the run's writes. */
    public Flux<T> rows() {
        return backing.run(engine -> engine.rows(plan, type));
    }

    /** Emits the blocks. Only the last can be empty, and only to carry the last parts of the run's writes. */
    public Flux<Block> blocks() {
        return backing.run(engine -> engine.blocks(plan));
    }

    /**
     * Emits the rows as one document, which the workers encode. Nothing is emitted before the first rows are there, and a
     * document is whole only if the flux completes. The buffers are the subscriber's to keep, and the built-in formats
     * fill them with up to 32 KiB. Request few at a time: what a subscriber queues is outside the memory budget.
     */
    public Flux<ByteBuffer> encode(DataFormat format) {
        requireNonNull(format, "format");
        Plan rows = checked().plan;
        return backing.run(engine -> engine.bytes(rows, format));
    }

    /** Counts the rows: from footers where they know, else by running the plan. Writes and functions always run. */
    public Mono<Long> count() {
        return lazy().aggregate(Expressions.count()).rows().single().map(row -> (Long) requireNonNull(row.get(0)));
    }

    /** Finds the schema. It reads footers or a sample of text, and runs no function or write. */
    public Mono<Schema> schema() {
        return backing.ask(engine -> engine.schema(plan));
    }

    /** Describes the stages that would run, and what is pushed down to each source. It runs no function or write. */
    public Mono<String> explain() {
        return backing.ask(engine -> engine.explain(List.of(plan)));
    }

    /** Returns the first rows as a table of text. Like any run, it completes the writes in the plan. */
    public Mono<String> preview(int rows) {
        return Preview.of(lazy().limit(rows).blocks(), Mono.defer(this::schema));
    }

    /**
     * Returns the plan as a document, without any I/O.
     *
     * @throws io.reactivedata.error.LineageException if it has a function without a name, or rows that are in memory
     */
    public Lineage lineage() {
        return Lineage.of(PlanWriter.write(List.of(plan)));
    }

    /** Lists the pending steps, without any I/O. */
    @Override
    public String toString() {
        return Chain.describe(List.of(plan));
    }

    Plan plan() {
        return plan;
    }

    Backing backing() {
        return backing;
    }

    Dataset<T> withPlan(Plan other) {
        return derived(other, type, backing);
    }

    /** Returns rows of this dataset that a run has handed over. */
    private Dataset<T> fedBy(Source rows) {
        return new Dataset<>(new Plan.Read(rows, 0, 0), type, backing.eager(false));
    }

    private static <T> Dataset<T> reading(Source source, int parallelism, ElementType<T> type) {
        return new Dataset<>(
                new Plan.Read(requireNonNull(source, "source"), parallelism, 0, CallSite.into(Dataset.class)),
                type,
                Backing.NONE);
    }

    private static <T> Dataset<T> streaming(ElementType<T> type, Publisher<T> elements) {
        return reading(
                new PublisherStream<>(new PublisherSource<>(type, elements, PUBLISHER_BLOCK_ROWS, PUBLISHER_WAIT)),
                0,
                type);
    }

    private static <T> Dataset<T> listing(ElementType<T> type, List<T> elements) {
        return reading(new ListSource<>(type, new ArrayList<>(elements)), 0, type);
    }

    /** Returns these rows once they are known to bind: a sink stores columns, and would never find out. */
    private Dataset<T> checked() {
        CallSite claim = type.claimedAt();
        return claim == null
                ? this
                : new Dataset<>(
                        new Plan.Then(plan, new Step(new FunctionOps.CheckRows(type), claim)),
                        type.withClaim(null),
                        backing);
    }

    private Dataset<Row> joining(Dataset<?> other, JoinSpec spec) {
        Plan joined = new Plan.Joined(plan, other.plan, spec, CallSite.into(Dataset.class));
        return derived(joined, ElementType.ROW, backing.and(other.backing));
    }

    private Dataset<Row> selecting(List<Expr> exprs) {
        return then(
                new ColumnOps.Select(exprs.stream().map(ColumnOps.Output::of).toList()), ElementType.ROW);
    }

    private <R> Dataset<R> mapping(ElementType<R> result, RowFunction<? super T, ? extends R> function) {
        return then(new FunctionOps.MapRows<>(type, result, requireNonNull(function, "function")), result);
    }

    private <R> Dataset<R> flatMapping(
            ElementType<R> result, RowFunction<? super T, ? extends Iterable<? extends R>> function) {
        return then(new FunctionOps.FlatMapRows<>(type, result, requireNonNull(function, "function")), result);
    }

    private <R> Dataset<R> calling(
            ElementType<R> result, RowFunction<? super T, ? extends Mono<? extends R>> call, AsyncOptions options) {
        return then(
                new FunctionOps.MapAsync<>(
                        type, result, requireNonNull(call, "call"), requireNonNull(options, "options")),
                result);
    }

    private <R> Dataset<R> then(Op op, ElementType<R> result) {
        return then(new Step(op, CallSite.into(Dataset.class)), result);
    }

    <R> Dataset<R> then(Step step, ElementType<R> result) {
        return derived(new Plan.Then(plan, step), result, backing);
    }

    private static <R> Dataset<R> derived(Plan plan, ElementType<R> type, Backing backing) {
        return backing.eager()
                ? Snapshot.of(plan, type, backing, Plans.siteOf(plan)).started()
                : new Dataset<>(plan, type, backing);
    }
}
