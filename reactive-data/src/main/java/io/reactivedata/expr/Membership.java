package io.reactivedata.expr;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Binds {@code in}: a binary search among constants, or else one comparison after another. */
final class Membership {
    private Membership() {}

    static Node bind(Operands call) {
        Node value = call.node(0);
        List<Node> candidates = call.nodes().subList(1, call.size());
        boolean searchable = !candidates.isEmpty()
                && !(value instanceof ConstantNode)
                && (Interval.hasKeys(value.type()) || value.type().storage() == Storage.BYTES)
                && candidates.stream().allMatch(ConstantNode.class::isInstance);
        if (!searchable) {
            return JunctionNode.or(candidates.stream()
                    .map(candidate -> Comparisons.bind(Relation.EQ, call.on(value, candidate)))
                    .toList());
        }
        Column members = members(call);
        Node found = call.on(value)
                .total(
                        DataType.BOOLEAN,
                        members instanceof BytesColumn bytes ? searchBytes(bytes) : searchKeys(members));
        // As in SQL, a value that is not found might have been the null.
        return candidates.stream().anyMatch(Node::nullable)
                ? JunctionNode.or(List.of(found, ConstantNode.nullOf(DataType.BOOLEAN)))
                : found;
    }

    /** Returns the values of the first argument's type that equal one of the constants after it. */
    static Column members(Operands call) {
        DataType type = call.type(0);
        ColumnBuilder members = ColumnBuilder.of(type, call.size());
        for (Node candidate : call.nodes().subList(1, call.size())) {
            if (candidate.type().kind() != DataKind.NULL) {
                ConstantNode constant = Comparisons.adapted((ConstantNode) candidate, type, call);
                Comparisons.ordering(type, constant.type(), call);
                Comparisons.exactlyAs(constant, type).ifPresent(member -> members.appendAll(member.single()));
            }
        }
        return members.build();
    }

    private static Kernel searchKeys(Column members) {
        long[] sorted = Arrays.copyOf(Interval.keys(members), members.size());
        Arrays.sort(sorted);
        return batch -> {
            long[] keys = Interval.keys(batch.column(0));
            boolean[] out = new boolean[batch.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = Arrays.binarySearch(sorted, keys[row]) >= 0;
            }
            return batch.result(out);
        };
    }

    private static Kernel searchBytes(BytesColumn members) {
        byte[][] sorted = IntStream.range(0, members.size())
                .mapToObj(members::get)
                .sorted(Arrays::compareUnsigned)
                .toArray(byte[][]::new);
        return batch -> {
            Texts values = batch.texts(0);
            return batch.test(row -> contains(sorted, values.data(), values.start(row), values.end(row)));
        };
    }

    private static boolean contains(byte[][] sorted, byte[] data, int start, int end) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compareUnsigned(data, start, end, sorted[middle], 0, sorted[middle].length);
            if (order == 0) {
                return true;
            } else if (order < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return false;
    }
}
