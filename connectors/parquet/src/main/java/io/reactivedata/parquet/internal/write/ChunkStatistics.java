package io.reactivedata.parquet.internal.write;

import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.LeafType.Meaning;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Gathers the bounds of a column chunk's pages into its page index and its statistics. */
final class ChunkStatistics {
    private static final byte[] NO_BOUND = {};

    private final LeafType type;
    private final Comparator<byte[]> order;
    private final ColumnIndex index = new ColumnIndex();
    private @Nullable Bounds whole;
    private @Nullable Bounds lastPage;
    private boolean ascending = true;
    private boolean descending = true;
    private long nulls;

    ChunkStatistics(LeafType type, Comparator<byte[]> order) {
        this.type = type;
        this.order = order;
    }

    /** Adds a page, which has no bounds if it has no values. */
    void addPage(@Nullable Bounds exact, int pageNulls) {
        Bounds page = exact == null ? null : shortened(exact);
        nulls += pageNulls;
        index.addToNull_pages(page == null);
        index.addToNull_counts(pageNulls);
        index.addToMin_values(ByteBuffer.wrap(page == null ? NO_BOUND : page.min()));
        index.addToMax_values(ByteBuffer.wrap(page == null ? NO_BOUND : page.max()));
        if (isFloating()) {
            index.addToNan_counts(page == null ? 0 : page.nans());
        }
        if (exact == null || page == null) {
            return;
        }
        if (lastPage != null) {
            int mins = order.compare(lastPage.min(), page.min());
            int maxes = order.compare(lastPage.max(), page.max());
            ascending &= mins <= 0 && maxes <= 0;
            descending &= mins >= 0 && maxes >= 0;
        }
        lastPage = page;
        whole = whole == null ? exact : whole.union(exact, order);
    }

    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (isFloating()) {
            statistics.setNan_count(whole == null ? 0 : whole.nans());
        }
        if (whole != null && hasOrder()) {
            Bounds bounds = shortened(whole);
            statistics.setMin_value(bounds.min()).setIs_min_value_exact(Arrays.equals(bounds.min(), whole.min()));
            statistics.setMax_value(bounds.max()).setIs_max_value_exact(Arrays.equals(bounds.max(), whole.max()));
        }
        return statistics;
    }

    @Nullable
    ColumnIndex index() {
        return hasOrder()
                ? index.setBoundary_order(
                        ascending
                                ? BoundaryOrder.ASCENDING
                                : descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED)
                : null;
    }

    /** Readers disagree on where NaN sorts, so any bounds beside one would make some of them skip rows. */
    private boolean hasOrder() {
        return type.meaning() != Meaning.OPAQUE
                && type.meaning() != Meaning.NULL
                && (whole == null || whole.nans() == 0);
    }

    private boolean isFloating() {
        return type.physical() == Type.FLOAT || type.physical() == Type.DOUBLE || type.meaning() == Meaning.FLOAT_16;
    }

    private Bounds shortened(Bounds bounds) {
        return type.physical() == Type.BYTE_ARRAY ? bounds.shortened(type.meaning() == Meaning.TEXT) : bounds;
    }
}
