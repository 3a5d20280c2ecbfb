package io.reactivedata.parquet.internal.read;

import io.reactivedata.error.internal.Plural;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.Node;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * One column of one row group, as the footer describes it.
 *
 * @param values the number of values, counting nulls and empty lists
 * @param pageBytes about how much of the chunk a reader holds at a time
 * @param ordered whether the bounds in the statistics and the page index follow the order of the column's type
 * @param bloomFilter the bloom filter's offset, or 0
 */
record Chunk(
        Span pages,
        long values,
        long uncompressedBytes,
        long pageBytes,
        CompressionCodec codec,
        StoredBounds bounds,
        boolean ordered,
        @Nullable Span columnIndex,
        @Nullable Span offsetIndex,
        long bloomFilter) {

    /** Most writers end a page at a megabyte. One that does not say how many pages it made may have made only one. */
    private static final long INDEXED_PAGE_BYTES = 1 << 20;

    private static final long LARGEST_LIKELY_PAGE_BYTES = 100 << 20;

    static Chunk of(ColumnChunk chunk, Node.Leaf leaf, long rows, boolean ordered, long fileSize) {
        String column = "column '" + leaf.name() + "'";
        if (chunk.isSetCrypto_metadata()) {
            throw new FormatException(column + " is encrypted, which is not supported");
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new FormatException("it only summarizes other files. Read those instead");
        }
        ColumnMetaData meta = chunk.getMeta_data();
        if (meta == null || meta.getType() != leaf.type().physical()) {
            throw FormatException.damaged(column + " is not stored as the schema says");
        }
        if (leaf.repetition() == 0 ? meta.getNum_values() != rows : meta.getNum_values() < rows) {
            throw FormatException.damaged(
                    column + " has " + Plural.of(meta.getNum_values(), "value") + " for " + Plural.of(rows, "row"));
        }
        Span pages = new Span(firstPage(meta), meta.getTotal_compressed_size());
        if (pages.start() < 0 || pages.length() < 0 || pages.length() > fileSize - pages.start()) {
            throw FormatException.damaged(column + " lies outside it");
        }
        return new Chunk(
                pages,
                meta.getNum_values(),
                Math.max(0, meta.getTotal_uncompressed_size()),
                pageBytes(chunk, meta),
                meta.getCodec(),
                meta.isSetStatistics()
                        ? StoredBounds.of(meta.getStatistics(), leaf.type(), ordered)
                        : StoredBounds.UNKNOWN,
                ordered,
                span(chunk.getColumn_index_offset(), chunk.getColumn_index_length()),
                span(chunk.getOffset_index_offset(), chunk.getOffset_index_length()),
                meta.getBloom_filter_offset());
    }

    private static long pageBytes(ColumnChunk chunk, ColumnMetaData meta) {
        long whole = Math.max(0, meta.getTotal_uncompressed_size());
        long pages = 0;
        for (int i = 0; i < meta.getEncoding_statsSize(); i++) {
            pages += meta.getEncoding_stats().get(i).getCount();
        }
        // The dictionary is held beside the current page.
        long held = pages > 0 ? whole / pages * 2 : chunk.isSetOffset_index_offset() ? 2 * INDEXED_PAGE_BYTES : whole;
        return Math.max(0, Math.min(Math.min(held, whole), LARGEST_LIKELY_PAGE_BYTES));
    }

    /** Writers give a dictionary offset of 0 both for no dictionary, and for one at the data's offset. */
    private static long firstPage(ColumnMetaData meta) {
        long dictionary = meta.getDictionary_page_offset();
        return dictionary > 0 && dictionary < meta.getData_page_offset() ? dictionary : meta.getData_page_offset();
    }

    private static @Nullable Span span(long start, int length) {
        return start > 0 && length > 0 ? new Span(start, length) : null;
    }
}
