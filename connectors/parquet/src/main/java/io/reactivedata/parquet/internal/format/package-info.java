/** What the reader and the writer share: the schema's mapping, little-endian numbers, and the metadata's encoding. Not public API. */
@NullMarked
package io.reactivedata.parquet.internal.format;

import org.jspecify.annotations.NullMarked;
