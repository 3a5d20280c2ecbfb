/** The front door: build a {@link io.reactivedata.Dataset}, and subscribe to its rows or its writes. */
@NullMarked
package io.reactivedata;

import org.jspecify.annotations.NullMarked;
