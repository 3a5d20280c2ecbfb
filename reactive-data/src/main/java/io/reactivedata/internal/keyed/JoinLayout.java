package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Conversions;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.ResolvedJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** The columns of a join: what it takes from the blocks of each side, and how it puts those of the result together. */
final class JoinLayout {
    private final ResolvedJoin join;
    private final Schema left;
    private final Schema right;
    private final Schema output;
    private final Guard guard;

    JoinLayout(ResolvedJoin join, Schema left, Schema right, Guard guard) {
        this.join = join;
        this.left = left.select(join.needs(JoinSide.LEFT));
        this.right = right.select(join.needs(JoinSide.RIGHT));
        this.output = join.schema();
        this.guard = guard;
    }

    JoinKind kind() {
        return join.spec().kind();
    }

    int keyColumns() {
        return join.keys().size();
    }

    Schema schema(JoinSide side) {
        return side.pick(left, right);
    }

    Flux<Block> needed(JoinSide side, Flux<Block> blocks) {
        return blocks.map(block -> needed(side, block));
    }

    Block needed(JoinSide side, Block block) {
        return ColumnKernels.project(block, schema(side));
    }

    /** Returns the keys of some rows, in the types in which the sides meet. */
    Block keys(JoinSide side, Block rows) {
        List<String> names = join.spec().keys(side);
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i ->
                        converted(Picked.all(rows), names.get(i), join.keys().type(i)))
                .toList();
        return Block.of(join.keys(), rows.rowCount(), columns);
    }

    /** Some rows of a block, which are copied only for the columns that are asked for. */
    record Picked(Block block, int count, UnaryOperator<Column> pick) {
        static Picked all(Block block) {
            return new Picked(block, block.rowCount(), UnaryOperator.identity());
        }

        static Picked of(Block block, int[] rows, int count) {
            return new Picked(block, count, column -> column.take(rows, count));
        }
    }

    /** Makes rows of the result from rows of one side, and from their partners if they have any. */
    Block result(JoinSide side, Picked rows, @Nullable Picked partners) {
        List<Column> columns = new ArrayList<>();
        for (ResolvedJoin.Output column : join.outputs()) {
            DataType type = column.field().type();
            Optional<Column> own = column.source(side).map(name -> converted(rows, name, type));
            Supplier<Optional<Column>> other = () -> partners == null
                    ? Optional.empty()
                    : column.source(side.other()).map(name -> converted(partners, name, type));
            columns.add(own.or(other).orElseGet(() -> Column.constant(type, null, rows.count)));
        }
        return Block.of(output, rows.count, columns);
    }

    private Column converted(Picked rows, String name, DataType type) {
        DataType from = rows.block.schema().field(name).type();
        Column column = rows.pick.apply(rows.block.column(name));
        return from.sameShape(type) ? column : guard.locate(() -> Conversions.convert(column, from, type));
    }
}
