package io.reactivedata.parquet.internal.write;

import java.util.List;

/** A row group that is ready to be appended to one file, with a chunk for each leaf. */
record EncodedRowGroup(long rows, List<EncodedChunk> chunks) {}
