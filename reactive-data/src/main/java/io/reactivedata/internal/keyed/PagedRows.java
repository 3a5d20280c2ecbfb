package io.reactivedata.internal.keyed;

import io.reactivedata.error.ValueException;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.spill.Parcel;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** The rows of a partition as a list that cannot be changed, and that holds only the few parcels that were used last. */
final class PagedRows<T> extends AbstractList<T> {
    /** Enough for a loop that also looks at the first row, the last, and the one before. */
    private static final int PAGES = 4;

    private record Page<T>(int first, int end, IntFunction<T> elements) {}

    private final List<Parcel> parcels;
    private final int[] starts;
    private final RowReader<T> reader;
    private final Guard guard;
    private final Deque<Page<T>> latestFirst = new ArrayDeque<>();

    PagedRows(Partition rows, RowReader<T> reader, Guard guard) {
        if (rows.rows() > Integer.MAX_VALUE) {
            throw new ValueException("Cannot pass a group of " + rows.rows()
                    + " rows as a List: group by more columns, or use aggregate or reduce");
        }
        this.parcels = rows.parcels();
        this.starts = new int[parcels.size() + 1];
        this.reader = reader;
        this.guard = guard;
        for (int i = 0; i < parcels.size(); i++) {
            starts[i + 1] = starts[i] + parcels.get(i).rows();
        }
    }

    @Override
    public int size() {
        return starts[parcels.size()];
    }

    @Override
    public synchronized T get(int row) {
        guard.checkRunning();
        Page<T> page = pageOf(Objects.checkIndex(row, size()));
        if (!page.equals(latestFirst.peekFirst())) {
            latestFirst.remove(page);
            latestFirst.addFirst(page);
        }
        return page.elements.apply(row - page.first);
    }

    private Page<T> pageOf(int row) {
        for (Page<T> page : latestFirst) {
            if (page.first <= row && row < page.end) {
                return page;
            }
        }
        if (latestFirst.size() == PAGES) {
            latestFirst.removeLast();
        }
        int found = Arrays.binarySearch(starts, row);
        int place = found >= 0 ? found : -found - 2;
        return new Page<>(
                starts[place], starts[place + 1], reader.open(parcels.get(place).read()));
    }
}
