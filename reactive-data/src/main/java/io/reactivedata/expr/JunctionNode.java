package io.reactivedata.expr;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Validity;
import java.util.Arrays;
import java.util.List;

/** {@code and} or {@code or} of any number of conditions. Each sees only the rows that those before it left open. */
final class JunctionNode extends Node {
    private final List<Node> operands;
    /** The value of an operand that settles a row: false for {@code and}, true for {@code or}. */
    private final boolean decisive;

    private JunctionNode(List<Node> operands, boolean decisive) {
        super(
                DataType.BOOLEAN,
                operands.stream().anyMatch(Node::nullable),
                operands.stream().anyMatch(Node::canFail));
        this.operands = operands;
        this.decisive = decisive;
    }

    static Node and(List<Node> operands) {
        List<Node> fused = RangeNode.fuseNeighbours(operands);
        return fused.size() == 1 ? fused.get(0) : new JunctionNode(fused, false);
    }

    static Node or(List<Node> operands) {
        return new JunctionNode(operands, true);
    }

    @Override
    Rows select(Rows rows) {
        Rows open = rows;
        for (int i = 0; i < operands.size() && open.count() > 0; i++) {
            Rows matching = operands.get(i).select(open);
            open = decisive ? open.without(matching) : matching;
        }
        return decisive ? rows.without(open) : open;
    }

    @Override
    Column evaluate(Rows rows) {
        boolean[] out = new boolean[rows.blockSize()];
        Arrays.fill(out, !decisive);
        long[] valid = new long[Validity.wordsFor(out.length)];
        Arrays.fill(valid, -1L);
        Rows open = rows;
        for (int i = 0; i < operands.size() && open.count() > 0; i++) {
            open = settle(open, operands.get(i).evaluate(open), out, valid);
        }
        return rows.pick(new BooleanColumn(out, out.length, nullable() ? Validity.of(valid) : Validity.ALL));
    }

    /** Records one operand's values, and returns the rows that stay open. A null stays open: it may yet be outvoted. */
    private Rows settle(Rows open, Column operand, boolean[] out, long[] valid) {
        boolean[] values = Vectors.booleans(operand);
        int[] positions = open.positions();
        int[] stillOpen = new int[open.count()];
        int count = 0;
        for (int i = 0; i < stillOpen.length; i++) {
            int row = positions[i];
            if (operand.isNull(i)) {
                valid[row >>> 6] &= ~(1L << row);
            } else if (values[i] == decisive) {
                valid[row >>> 6] |= 1L << row;
                out[row] = decisive;
                continue;
            }
            stillOpen[count++] = i;
        }
        return open.keep(stillOpen, count);
    }
}
