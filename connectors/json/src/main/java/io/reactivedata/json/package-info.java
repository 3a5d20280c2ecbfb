/** Reads and writes JSON. Start at {@link io.reactivedata.json.Json}. */
@NullMarked
package io.reactivedata.json;

import org.jspecify.annotations.NullMarked;
