package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListBuilder;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.SchemaField;

/** A Java type that is stored as a list. */
abstract class SequenceCodec extends Codec {
    final Codec element;

    SequenceCodec(Site site, Codec element) {
        super(site, DataType.list(element.field("element")));
        this.element = element;
    }

    @Override
    final DataType typeFrom(SchemaField input) {
        if (input.type().kind() != DataKind.LIST) {
            throw site().cannotTake(input);
        }
        return DataType.list(element.fieldFrom(input.type().fields().field(0).withName(input.name() + "[]")));
    }

    @Override
    final ValueReader openPresent(DataType columnType, Column column) {
        ListColumn lists = (ListColumn) column.flat();
        // A slice still holds the elements of other rows, which need not be decoded.
        int first = lists.start(0);
        RangeReader ranges = openElements(
                columnType.elementType(), lists.elements().slice(first, lists.start(lists.size()) - first));
        return row -> ranges.get(lists.start(row) - first, lists.length(row));
    }

    @Override
    final void writePresent(ColumnBuilder builder, Object value) {
        ListBuilder lists = (ListBuilder) builder;
        writeElements(lists.elements(), value);
        lists.endList();
    }

    abstract RangeReader openElements(DataType elementType, Column elements);

    abstract void writeElements(ColumnBuilder elements, Object sequence);

    @FunctionalInterface
    interface RangeReader {
        Object get(int first, int count);
    }
}
