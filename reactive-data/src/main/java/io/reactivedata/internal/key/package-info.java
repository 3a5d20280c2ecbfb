/** The keys of rows: as dense ids, as hashes, and as bytes that sort. */
@NullMarked
package io.reactivedata.internal.key;

import org.jspecify.annotations.NullMarked;
