package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code List}, or a {@code Set} in stored order. Both are read as unmodifiable, and may hold nulls. */
final class CollectionCodec extends SequenceCodec {
    private final boolean set;

    CollectionCodec(Site site, Codec element, boolean set) {
        super(site, element);
        this.set = set;
    }

    @Override
    RangeReader openElements(DataType elementType, Column elements) {
        ValueReader values = element.open(elementType, elements);
        return (first, count) -> {
            List<@Nullable Object> list = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                list.add(values.get(first + i));
            }
            return set ? Collections.unmodifiableSet(new LinkedHashSet<>(list)) : Collections.unmodifiableList(list);
        };
    }

    @Override
    void writeElements(ColumnBuilder elements, Object sequence) {
        for (Object value : (Collection<?>) sequence) {
            element.write(elements, value);
        }
    }
}
