package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.internal.ValidRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Takes each row's value from the first branch that claims it. A branch sees only the rows that are still unclaimed. */
final class ChoiceNode extends Node {
    private record Claim(Rows rows, Column values) {}

    private interface Branch {
        Claim claim(Rows open);
    }

    private final List<Branch> branches;

    private ChoiceNode(DataType type, boolean nullable, boolean canFail, List<Branch> branches) {
        super(type, nullable, canFail);
        this.branches = branches;
    }

    static Node when(List<Node> conditions, Operands choices) {
        List<Node> values = choices.widened();
        List<Branch> branches = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            branches.add(guarded(conditions.get(i), values.get(i)));
        }
        boolean claimsAll = conditions.get(conditions.size() - 1) instanceof ConstantNode last
                && Objects.equals(last.value(), true);
        return new ChoiceNode(
                values.get(0).type(),
                !claimsAll || values.stream().anyMatch(Node::nullable),
                Stream.concat(conditions.stream(), values.stream()).anyMatch(Node::canFail),
                branches);
    }

    static Node coalesce(Operands choices) {
        List<Node> values = choices.widened();
        return new ChoiceNode(
                values.get(0).type(),
                values.stream().allMatch(Node::nullable),
                values.stream().anyMatch(Node::canFail),
                values.stream().map(ChoiceNode::unlessNull).toList());
    }

    private static Branch guarded(Node condition, Node value) {
        return open -> {
            Rows claimed = condition.select(open);
            return new Claim(claimed, value.evaluate(claimed));
        };
    }

    private static Branch unlessNull(Node value) {
        return open -> {
            Column values = value.evaluate(open);
            if (values.validity().nullCount(values.size()) == 0) {
                return new Claim(open, values);
            }
            int[] present = ValidRows.of(values.validity(), values.size());
            Column claimed = values.take(present, present.length);
            return new Claim(open.keep(present, present.length), claimed);
        };
    }

    @Override
    Column evaluate(Rows rows) {
        List<Claim> claims = new ArrayList<>();
        Rows open = rows;
        for (int i = 0; i < branches.size() && open.count() > 0; i++) {
            Claim claim = branches.get(i).claim(open);
            if (claim.rows.count() > 0) {
                claims.add(claim);
                open = open.without(claim.rows);
            }
        }
        if (open.count() > 0 || claims.isEmpty()) {
            claims.add(new Claim(open, Column.constant(type(), null, open.count())));
        }
        return claims.size() == 1 ? claims.get(0).values : interleave(rows, claims);
    }

    /** Pools the claimed values, a constant only once, and puts them back in the order of the rows. */
    private Column interleave(Rows rows, List<Claim> claims) {
        int[] sources = new int[rows.blockSize()];
        ColumnBuilder pool = ColumnBuilder.of(type(), claims.size());
        for (Claim claim : claims) {
            int first = pool.size();
            int step = claim.values instanceof ConstantColumn ? 0 : 1;
            pool.appendAll(claim.values instanceof ConstantColumn constant ? constant.single() : claim.values);
            int[] positions = claim.rows.positions();
            for (int i = 0; i < claim.rows.count(); i++) {
                sources[positions[i]] = first + i * step;
            }
        }
        return Vectors.lookUp(pool.build(), (IntColumn) rows.pick(IntColumn.of(sources)));
    }
}
