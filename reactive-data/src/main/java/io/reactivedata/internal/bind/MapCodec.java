package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListBuilder;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.block.StructColumn;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code Map}, which is read as unmodifiable and in stored order. */
final class MapCodec extends Codec {
    private final Codec key;
    private final Codec value;

    MapCodec(Site site, Codec key, Codec value) {
        super(site, DataType.map(key.field("key").withNullable(false), value.field("value")));
        this.key = key;
        this.value = value;
    }

    @Override
    DataType typeFrom(SchemaField input) {
        if (input.type().kind() != DataKind.MAP) {
            throw site().cannotTake(input);
        }
        Schema entry = input.type().fields();
        return DataType.map(
                key.fieldFrom(entry.field(0).withName(input.name() + ".key")),
                value.fieldFrom(entry.field(1).withName(input.name() + ".value")));
    }

    @Override
    ValueReader openPresent(DataType columnType, Column column) {
        ListColumn maps = (ListColumn) column.flat();
        int first = maps.start(0);
        StructColumn entries = (StructColumn)
                maps.elements().slice(first, maps.start(maps.size()) - first).flat();
        ValueReader keys =
                key.open(columnType.fields().type(0), entries.fields().get(0));
        ValueReader values =
                value.open(columnType.fields().type(1), entries.fields().get(1));
        return row -> {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int i = maps.start(row) - first; i < maps.end(row) - first; i++) {
                map.put(keys.get(i), values.get(i));
            }
            return Collections.unmodifiableMap(map);
        };
    }

    @Override
    void writePresent(ColumnBuilder builder, Object map) {
        ListBuilder maps = (ListBuilder) builder;
        StructBuilder entries = (StructBuilder) maps.elements();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
            if (entry.getKey() == null) {
                throw site().cannotStore("a key is null", null);
            }
            key.write(entries.field(0), entry.getKey());
            value.write(entries.field(1), entry.getValue());
            entries.endStruct();
        }
        maps.endList();
    }
}
