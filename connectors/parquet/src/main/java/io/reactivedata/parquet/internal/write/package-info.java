/** From blocks to pages and footers. Not public API. */
@NullMarked
package io.reactivedata.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
