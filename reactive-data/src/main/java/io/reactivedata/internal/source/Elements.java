package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.error.ValueException;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowWriter;
import java.util.List;

/** Stores a user's objects as a block. */
final class Elements {
    private Elements() {}

    /** @param before how many elements precede these. A bad one is reported with its number as its line. */
    static <T> Block store(Binding<T> binding, List<T> elements, long before, ReadContext context) {
        RowWriter<T> writer = binding.writer(elements.size());
        long number = before;
        for (T element : elements) {
            number++;
            try {
                writer.add(element);
            } catch (ValueException e) {
                ValueException located = new ValueException(e.getMessage() + ", in element " + number, e);
                context.reject(new BadRow(null, number, String.valueOf(element), located));
            }
        }
        return writer.build();
    }
}
