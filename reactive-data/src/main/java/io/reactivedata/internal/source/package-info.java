/** The sources that need no connector: ranges, lists, publishers of elements or bytes, and the blocks of other runs. */
@NullMarked
package io.reactivedata.internal.source;

import org.jspecify.annotations.NullMarked;
