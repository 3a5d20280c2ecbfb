package io.reactivedata.json;

import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.text.internal.TextOptions;
import java.io.Serializable;

/** A key of the rows. */
record JsonColumn(SchemaField field, Origin origin) implements Serializable {
    /** Returns how to read the key into rows of the wanted columns. */
    ObjectReader.Member member(Schema wanted, TextOptions text, Cells cells) {
        String key = field.name();
        return wanted.contains(key)
                ? new ObjectReader.Member(
                        key, wanted.positionOf(key), ValueReader.of(Place.of(this), text.format(), cells))
                : new ObjectReader.Member(key, -1, null);
    }
}
