package io.reactivedata.internal.keyed;

import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.countDistinct;
import static io.reactivedata.expr.Expressions.quantile;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.MapSide;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.JoinSpec;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.Waits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

/**
 * Drives the sides of each operator as a cluster would, without the engine: every task makes its operator anew from
 * serialized plan data, and only encoded blocks pass between tasks.
 */
class SidesTest {
    private static final int ROWS = 20_000;
    private static final Schema INPUT = Schema.of("key", DataType.LONG).and("id", DataType.LONG);
    private static final CallSite SITE = new CallSite("test", null, 0);
    private static final Guard GUARD = new Guard(SITE, null, () -> false);
    private static final List<Block> BLOCKS =
            IntStream.range(0, ROWS / 100).mapToObj(i -> rows(100L * i, 100)).toList();
    private static final Map<Long, List<Long>> IDS_BY_KEY =
            Blocks.upTo(ROWS).stream().collect(groupingBy(SidesTest::keyOf));

    private final BareWorkspace workspace = new BareWorkspace();
    private final Exchange exchange = new Exchange(workspace, 1, 1 << 17, 100);

    /** Half the rows are under one key, which is larger than the budget. */
    private static long keyOf(long id) {
        return id % 2 == 0 ? 500 : id * 7 % 1000;
    }

    private static Block rows(long first, int count) {
        long[] ids = LongStream.range(first, first + count).toArray();
        long[] keys = LongStream.of(ids).map(SidesTest::keyOf).toArray();
        return Block.of(INPUT, count, List.of(LongColumn.of(keys), LongColumn.of(ids)));
    }

    @AfterEach
    void noTaskOutgrowsItsShare() {
        assertThat(workspace.largestTask).isBetween(1L, exchange.memoryBudget() / 3);
    }

    @Test
    void groupsMeetAcrossAHashExchange() {
        List<Expr> aggregates = List.of(count(), countDistinct("id"), quantile("id", 1));
        KeyedOps.Group op = new KeyedOps.Group(List.of("key"), aggregates);

        assertThat(grouped(() -> Grouping.of(shipped(op), shipped(INPUT), GUARD, exchange)))
                .containsExactlyInAnyOrderElementsOf(IDS_BY_KEY.values().stream()
                        .map(ids -> List.<Object>of(
                                keyOf(ids.get(0)), (long) ids.size(), (long) ids.size(), 1.0 * ids.get(ids.size() - 1)))
                        .toList());
    }

    @Test
    void allRowsMeetAcrossAGather() {
        KeyedOps.Group op = new KeyedOps.Group(List.of(), List.of(countDistinct("id"), quantile("id", 0.5)));
        Supplier<Grouping> operator = () -> Grouping.of(shipped(op), shipped(INPUT), GUARD, exchange);

        assertThat(grouped(operator)).containsExactly(List.of(20_000L, 9999.5));
        assertThat(values(operator.get().reduceSide(Partition.of(List.of())))).containsExactly(Arrays.asList(0L, null));
    }

    @Test
    void distinctKeepsTheFirstRowOfEachKey() {
        KeyedOps.Distinct op = new KeyedOps.Distinct(List.of("key"));

        assertThat(grouped(() -> Grouping.of(shipped(op), shipped(INPUT), GUARD, exchange)))
                .containsExactlyInAnyOrderElementsOf(
                        IDS_BY_KEY.values().stream().map(ids -> row(ids.get(0))).toList());
    }

    @Test
    void aFunctionGetsWholeGroups() {
        KeyedOps.MapGroups<Row, Long> op = new KeyedOps.MapGroups<>(
                List.of("key"),
                ElementType.ROW,
                ElementType.of(Long.class),
                rows -> List.of(
                        rows.stream().mapToLong(row -> row.getLong("id")).sum()));

        assertThat(grouped(() -> Grouping.of(shipped(op), shipped(INPUT), GUARD, exchange)))
                .containsExactlyInAnyOrderElementsOf(IDS_BY_KEY.values().stream()
                        .map(ids ->
                                List.<Object>of(ids.stream().mapToLong(id -> id).sum()))
                        .toList());
    }

    @Test
    void sortedRangesFollowEachOther() {
        KeyedOps.Sort op = new KeyedOps.Sort(List.of(SortKey.desc("key")));
        Supplier<Sorting> operator = () -> new Sorting(shipped(op), exchange);
        List<byte[]> sample = BLOCKS.stream()
                .flatMap(block -> operator.get().sample(block, 0.02).stream())
                .toList();

        List<Partition> ranges = shuffled(BLOCKS, () -> operator.get().mapSide(shipped(sample), 8));

        assertThat(reduced(ranges, range -> operator.get().reduceSide(range)))
                .isEqualTo(Blocks.upTo(ROWS).stream()
                        .sorted(Comparator.comparing(id -> -keyOf(id)))
                        .map(SidesTest::row)
                        .toList());
    }

    @Test
    void joinsMeetAcrossAHashExchangeOrABroadcast() {
        ResolvedJoin join = new JoinSpec(JoinKind.LEFT, List.of("key"), List.of("id"), "2").resolve(INPUT, INPUT, SITE);
        Supplier<Joining> operator = () -> new Joining(shipped(join), shipped(INPUT), shipped(INPUT), GUARD, exchange);
        List<Block> right = BLOCKS.subList(0, 6);
        List<List<Object>> expected = Blocks.upTo(ROWS).stream()
                .map(id -> keyOf(id) < 600
                        ? List.<Object>of(keyOf(id), id, keyOf(keyOf(id)), keyOf(id))
                        : Arrays.<Object>asList(keyOf(id), id, null, null))
                .toList();

        List<Partition> lefts = shuffled(BLOCKS, () -> operator.get().mapSide(JoinSide.LEFT));
        List<Partition> rights = shuffled(right, () -> operator.get().mapSide(JoinSide.RIGHT));
        List<List<Object>> byHash = reduced(
                IntStream.range(0, lefts.size()).boxed().toList(),
                place -> operator.get().reduceSide(lefts.get(place), rights.get(place)));
        List<List<Object>> byBroadcast = reduced(
                List.of(BLOCKS.subList(0, 100), BLOCKS.subList(100, 200)),
                some -> operator.get().reduceSide(encoded(some), encoded(right)));

        for (List<List<Object>> joined : List.of(byHash, byBroadcast)) {
            assertThat(joined.stream()
                            .sorted(Comparator.comparing(row -> (Long) row.get(1)))
                            .toList())
                    .isEqualTo(expected);
        }
    }

    private List<List<Object>> grouped(Supplier<Grouping> operator) {
        List<Block> partials = BLOCKS.stream().map(operator.get()::partial).toList();
        return reduced(
                shuffled(partials, () -> operator.get().mapSide()),
                states -> operator.get().reduceSide(states));
    }

    /** Runs a map task for each quarter of some blocks, and puts what they deal in the order of the tasks. */
    private List<Partition> shuffled(List<Block> blocks, Supplier<MapSide> sides) {
        List<List<Parcel>> partitions = Stream.<List<Parcel>>generate(ArrayList::new)
                .limit(sides.get().partitions())
                .toList();
        for (int task = 0; task < 4; task++) {
            MapSide side = sides.get();
            for (Block block : blocks.subList(task * blocks.size() / 4, (task + 1) * blocks.size() / 4)) {
                side.deal(block, (rows, place) -> partitions.get(place).add(workspace.add(rows)));
            }
        }
        return partitions.stream().map(Partition::of).toList();
    }

    private Partition encoded(List<Block> blocks) {
        return Partition.of(blocks.stream().map(workspace::add).toList());
    }

    private static <T> List<List<Object>> reduced(List<T> partitions, Function<T, Flux<Block>> task) {
        return values(Flux.fromIterable(partitions).concatMap(task, 0));
    }

    private static List<List<Object>> values(Flux<Block> blocks) {
        return Blocks.rows(Waits.list(blocks)).stream()
                .map(row -> IntStream.range(0, row.schema().size())
                        .mapToObj(row::get)
                        .toList())
                .toList();
    }

    private static List<Object> row(long id) {
        return List.of(keyOf(id), id);
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // It reads what it has just written.
    private static <T> T shipped(T value) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
