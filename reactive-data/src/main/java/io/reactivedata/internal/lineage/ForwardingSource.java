package io.reactivedata.internal.lineage;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.Source;

/** A source that differs from another only in how it opens. */
interface ForwardingSource extends Source {
    Source source();

    @Override
    default boolean isBounded() {
        return source().isBounded();
    }

    @Override
    default boolean isRepeatable() {
        return source().isRepeatable();
    }

    @Override
    default Description describe() {
        return source().describe();
    }
}
