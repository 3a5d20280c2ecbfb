package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;
import java.util.Optional;

/** An empty {@code Optional} is a null in the column. */
final class OptionalCodec extends Codec {
    private final Codec content;

    OptionalCodec(Site site, Codec content) {
        super(site, content.type());
        this.content = content;
    }

    @Override
    DataType typeFrom(SchemaField input) {
        return content.typeFrom(input);
    }

    @Override
    ValueReader open(DataType columnType, Column column) {
        return openPresent(columnType, column);
    }

    @Override
    ValueReader openPresent(DataType columnType, Column column) {
        ValueReader values = content.open(columnType, column);
        return row -> Optional.ofNullable(values.get(row));
    }

    @Override
    void writePresent(ColumnBuilder builder, Object value) {
        content.write(builder, ((Optional<?>) value).orElse(null));
    }
}
