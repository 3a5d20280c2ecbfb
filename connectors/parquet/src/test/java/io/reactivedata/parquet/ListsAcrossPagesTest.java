package io.reactivedata.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.parquet.internal.format.LittleEndian;
import io.reactivedata.test.Connectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The format forbids a page index over pages that split rows, so no writer at hand makes this file. */
class ListsAcrossPagesTest {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    private static final int ROWS = 100;
    private static final int VALUES = 2 * ROWS;
    private static final long CLAIMED_BYTES = 240L << 20;
    private static final int ONE_PACKED_GROUP = 3;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    @Test
    void aListThatGoesOnPastTheLastPageOfATaskIsReadWholeAndOnce(@TempDir Path folder) throws IOException {
        ParquetSource source = TestFiles.source(Files.write(folder.resolve("pairs.parquet"), splitPairs()));
        Table table = Connectors.open(source);

        assertThat(Connectors.scan(table, ScanRequest.of(table.schema()))).hasSizeGreaterThan(2);
        assertThat(TestFiles.values(source))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(row -> List.of(2 * row, 2 * row + 1))
                        .toList());
    }

    /** Returns the rows [0, 1], [2, 3] and so on. Each page but the last ends in the middle of one. */
    private byte[] splitPairs() throws IOException {
        file.write(MAGIC);
        List<PageLocation> pages = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            int start = file.size();
            writePage(Math.max(0, 2 * row - 1), row == ROWS - 1 ? VALUES : 2 * row + 1);
            pages.add(new PageLocation(start, file.size() - start, row));
        }
        int indexStart = file.size();
        Util.writeOffsetIndex(new OffsetIndex(pages), file);
        int footerStart = file.size();
        Util.writeFileMetaData(footer(indexStart, footerStart), file);
        file.write(LittleEndian.toBytes(file.size() - footerStart, Integer.BYTES));
        file.write(MAGIC);
        return file.toByteArray();
    }

    private void writePage(int from, int to) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int repetitions = from % 2 == 0 ? 0b010 : 0b101;
        int definitions = 0b111;
        for (int levels : List.of(repetitions, definitions)) {
            body.write(LittleEndian.toBytes(2, Integer.BYTES));
            body.write(ONE_PACKED_GROUP);
            body.write(levels);
        }
        for (int value = from; value < to; value++) {
            body.write(LittleEndian.toBytes(value, Integer.BYTES));
        }
        DataPageHeader data = new DataPageHeader(to - from, Encoding.PLAIN, Encoding.RLE, Encoding.RLE);
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, body.size(), body.size()).setData_page_header(data), file);
        body.writeTo(file);
    }

    private static FileMetaData footer(int indexStart, int indexEnd) {
        ColumnChunk chunk = new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                        Type.INT32,
                        List.of(Encoding.PLAIN, Encoding.RLE),
                        List.of("x"),
                        CompressionCodec.UNCOMPRESSED,
                        VALUES,
                        CLAIMED_BYTES,
                        indexStart - MAGIC.length,
                        MAGIC.length))
                .setOffset_index_offset(indexStart)
                .setOffset_index_length(indexEnd - indexStart);
        List<SchemaElement> schema = List.of(
                new SchemaElement("pairs").setNum_children(1),
                new SchemaElement("x").setType(Type.INT32).setRepetition_type(FieldRepetitionType.REPEATED));
        return new FileMetaData(1, schema, ROWS, List.of(new RowGroup(List.of(chunk), CLAIMED_BYTES, ROWS)));
    }
}
