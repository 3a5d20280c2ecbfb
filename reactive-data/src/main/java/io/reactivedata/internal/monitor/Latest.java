package io.reactivedata.internal.monitor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last few items that were added. Its owner guards it. */
final class Latest<T> {
    private final int most;
    private final Deque<T> items = new ArrayDeque<>(0);

    Latest(int most) {
        this.most = most;
    }

    void add(T item) {
        if (items.size() == most) {
            items.remove();
        }
        items.add(item);
    }

    /** Returns the items, oldest first. */
    List<T> items() {
        return List.copyOf(items);
    }
}
