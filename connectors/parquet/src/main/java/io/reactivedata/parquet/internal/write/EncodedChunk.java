package io.reactivedata.parquet.internal.write;

import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * A column chunk that is ready for a file. Its offsets count from its own start.
 *
 * @param pages each page's header and body
 * @param locations one for each data page
 * @param columnIndex the bounds of the pages, or null if they have none
 */
record EncodedChunk(
        List<byte[]> pages,
        ColumnMetaData metadata,
        List<PageLocation> locations,
        @Nullable ColumnIndex columnIndex) {}
