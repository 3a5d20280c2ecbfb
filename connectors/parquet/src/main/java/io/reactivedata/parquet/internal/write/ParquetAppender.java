package io.reactivedata.parquet.internal.write;

import io.reactivedata.files.FileAppender;
import io.reactivedata.files.FileOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Joins row groups into a file, and ends it with their page indexes and the footer. */
final class ParquetAppender implements FileAppender<EncodedRowGroup> {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** Some readers distrust statistics unless the writer is named in this form. */
    private static final String CREATED_BY = "reactive-data version 0.1.0 (build 0)";

    private final FileOutput out;
    private final FileMetaData footer;
    private final boolean indexesPages;
    private final PackedRowGroups unindexed = new PackedRowGroups();
    private final List<PageIndex> indexes = new ArrayList<>();

    private record PageIndex(ColumnChunk chunk, @Nullable ColumnIndex bounds, OffsetIndex offsets) {}

    ParquetAppender(FileOutput out, List<SchemaElement> schema, int leaves, boolean indexesPages) throws IOException {
        this.out = out;
        this.indexesPages = indexesPages;
        this.footer = new FileMetaData(1, schema, 0, new ArrayList<>())
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        out.write(MAGIC);
    }

    @Override
    public void append(EncodedRowGroup encoded) throws IOException {
        long start = out.position();
        List<ColumnChunk> columns = new ArrayList<>();
        long expandedBytes = 0;
        for (EncodedChunk chunk : encoded.chunks()) {
            columns.add(append(chunk));
            expandedBytes += chunk.metadata().getTotal_uncompressed_size();
        }
        RowGroup group = new RowGroup(columns, expandedBytes, encoded.rows())
                .setFile_offset(start)
                .setTotal_compressed_size(out.position() - start);
        if (indexesPages) {
            footer.addToRow_groups(group);
        } else {
            unindexed.add(group);
        }
        footer.setNum_rows(footer.getNum_rows() + encoded.rows());
    }

    private ColumnChunk append(EncodedChunk encoded) throws IOException {
        long start = out.position();
        for (byte[] bytes : encoded.pages()) {
            out.write(bytes);
        }
        ColumnMetaData metadata = encoded.metadata().deepCopy();
        metadata.setData_page_offset(start + metadata.getData_page_offset());
        if (metadata.isSetDictionary_page_offset()) {
            metadata.setDictionary_page_offset(start);
        }
        List<PageLocation> locations = encoded.locations().stream()
                .map(page -> page.deepCopy().setOffset(start + page.getOffset()))
                .toList();
        ColumnChunk chunk = new ColumnChunk(0).setMeta_data(metadata);
        if (indexesPages) {
            indexes.add(new PageIndex(chunk, encoded.columnIndex(), new OffsetIndex(locations)));
        }
        return chunk;
    }

    @Override
    public void finish() throws IOException {
        long start = out.position();
        PageBuffer tail = new PageBuffer();
        for (PageIndex index : indexes) {
            if (index.bounds != null) {
                int at = tail.size();
                Util.writeColumnIndex(index.bounds, tail);
                index.chunk.setColumn_index_offset(start + at).setColumn_index_length(tail.size() - at);
            }
        }
        for (PageIndex index : indexes) {
            int at = tail.size();
            Util.writeOffsetIndex(index.offsets, tail);
            index.chunk.setOffset_index_offset(start + at).setOffset_index_length(tail.size() - at);
        }
        unindexed.unpack().forEach(footer::addToRow_groups);
        int footerStart = tail.size();
        Util.writeFileMetaData(footer, tail);
        tail.writeFixed(tail.size() - footerStart, Integer.BYTES);
        tail.write(MAGIC);
        out.write(tail.array(), 0, tail.size());
    }
}
