package io.reactivedata.json;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The options that only JSON has.
 *
 * @param layout null if it is to be guessed
 */
record ReadOptions(@Nullable JsonLayout layout, int maxDepth, int maxStructFields) implements Serializable {
    static final ReadOptions DEFAULT = new ReadOptions(null, 100, 1000);
}
