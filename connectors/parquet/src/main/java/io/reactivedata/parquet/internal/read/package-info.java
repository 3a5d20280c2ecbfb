/** From footers and pages to blocks. Not public API. */
@NullMarked
package io.reactivedata.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
