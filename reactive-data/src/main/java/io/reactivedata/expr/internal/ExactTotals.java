package io.reactivedata.expr.internal;

import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A whole number for each group. It is a long, and only what outgrows that becomes an object. */
final class ExactTotals {
    private final long[] small;
    private final Map<Integer, BigInteger> large = new HashMap<>();

    ExactTotals(int groups) {
        small = new long[groups];
    }

    /** Reads the unscaled value of a wide decimal of at most eight bytes. */
    static long asLong(BytesColumn decimals, int row) {
        byte[] data = decimals.data();
        long value = data[decimals.start(row)];
        for (int at = decimals.start(row) + 1; at < decimals.end(row); at++) {
            value = value << 8 | (data[at] & 0xFF);
        }
        return value;
    }

    void add(int group, long value) {
        long sum = small[group] + value;
        boolean overflows = ((small[group] ^ sum) & (value ^ sum)) < 0;
        if (overflows) {
            large.merge(group, BigInteger.valueOf(small[group]), BigInteger::add);
        }
        small[group] = overflows ? value : sum;
    }

    void add(int group, BytesColumn decimals, int row) {
        if (decimals.length(row) <= Long.BYTES) {
            add(group, asLong(decimals, row));
        } else {
            large.merge(group, new BigInteger(decimals.get(row)), BigInteger::add);
        }
    }

    /** Returns the totals as the unscaled values of a wide decimal. */
    Column build(DataType type) {
        BytesBuilder totals = (BytesBuilder) ColumnBuilder.of(type, small.length);
        ByteBuffer bigEndian = ByteBuffer.allocate(Long.BYTES);
        for (int group = 0; group < small.length; group++) {
            long total = small[group];
            BigInteger rest = large.isEmpty() ? null : large.get(group);
            if (rest == null) {
                int length = (Long.SIZE - Long.numberOfLeadingZeros(total < 0 ? ~total : total)) / Byte.SIZE + 1;
                totals.append(bigEndian.putLong(0, total).array(), Long.BYTES - length, length);
            } else {
                totals.appendValue(new BigDecimal(rest.add(BigInteger.valueOf(total)), type.scale()));
            }
        }
        return totals.build();
    }
}
