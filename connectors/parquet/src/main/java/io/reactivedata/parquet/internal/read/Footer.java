package io.reactivedata.parquet.internal.read;

import io.reactivedata.error.internal.Plural;
import io.reactivedata.files.RangeReader;
import io.reactivedata.parquet.internal.format.FileSchema;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.Limit;
import io.reactivedata.parquet.internal.format.LittleEndian;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.ReadOptions;
import io.reactivedata.parquet.internal.format.ThriftReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** What the end of a file says of its contents. */
record Footer(FileSchema schema, List<Group> rowGroups) {
    private static final int MAGIC = magic("PAR1");
    private static final int ENCRYPTED_MAGIC = magic("PARE");

    /** The footer's length, and the magic number. */
    private static final int TRAILER_BYTES = 8;

    private static final int FIRST_READ_BYTES = 16 << 10;

    /**
     * A row group.
     *
     * @param firstRow the number of rows in the groups before it
     * @param chunks one for each leaf of the schema
     */
    record Group(int index, long firstRow, long rows, Chunks chunks) {}

    static Footer read(RangeReader file, ReadOptions options, Function<List<SchemaElement>, FileSchema> schemas)
            throws IOException {
        FileMetaData metadata = readMetadata(file, options);
        FileSchema schema = schemas.apply(metadata.getSchema());
        List<Group> groups = new ArrayList<>();
        long firstRow = 0;
        // The total in the footer is wrong in some files, so only the row groups count.
        for (int index = 0; index < metadata.getRow_groupsSize(); index++) {
            RowGroup group = metadata.getRow_groups().get(index);
            long rows = group.getNum_rows();
            boolean hasData = rows > 0 || group.getColumns().stream().anyMatch(Footer::hasValues);
            if (rows < 0
                    || (rows == 0 && hasData)
                    || firstRow + rows < 0
                    || (hasData && group.getColumnsSize() != schema.leaves().size())) {
                throw FormatException.damaged("row group " + index + " has " + Plural.of(rows, "row") + " in "
                        + Plural.of(group.getColumnsSize(), "column")
                        + ", which does not fit its values or the schema");
            }
            if (rows > 0) {
                List<Chunk> chunks = new ArrayList<>(group.getColumnsSize());
                for (Leaf leaf : schema.leaves()) {
                    chunks.add(Chunk.of(
                            group.getColumns().get(leaf.index()),
                            leaf,
                            rows,
                            isOrdered(leaf, metadata),
                            file.file().size()));
                }
                groups.add(new Group(index, firstRow, rows, new Chunks(chunks)));
            }
            firstRow += rows;
        }
        return new Footer(schema, groups);
    }

    private static boolean hasValues(ColumnChunk chunk) {
        return chunk.isSetMeta_data() && chunk.getMeta_data().getNum_values() > 0;
    }

    private static FileMetaData readMetadata(RangeReader file, ReadOptions options) throws IOException {
        long size = file.file().size();
        if (size < Integer.BYTES + TRAILER_BYTES) {
            throw new FormatException("it has " + size + " bytes, too few for a Parquet file");
        }
        int tailLength = (int) Math.min(size, FIRST_READ_BYTES);
        byte[] tail = file.read(size - tailLength, tailLength);
        int magic = LittleEndian.getInt(tail, tailLength - Integer.BYTES);
        if (magic != MAGIC) {
            throw new FormatException(whyNoFooter(magic, LittleEndian.getInt(file.read(0, Integer.BYTES), 0)));
        }
        long stated = Integer.toUnsignedLong(LittleEndian.getInt(tail, tailLength - TRAILER_BYTES));
        if (stated > size - Integer.BYTES - TRAILER_BYTES) {
            throw FormatException.damaged("its footer claims " + stated + " of its " + size + " bytes");
        }
        int length = options.check(Limit.FOOTER_BYTES, stated, "the footer's size");
        ThriftReader thrift = length <= tailLength - TRAILER_BYTES
                ? new ThriftReader(tail, tailLength - TRAILER_BYTES - length, length)
                : new ThriftReader(file.read(size - TRAILER_BYTES - length, length), 0, length);
        return thrift.parse(new FileMetaData(), "its footer");
    }

    private static String whyNoFooter(int lastBytes, int firstBytes) {
        if (lastBytes == ENCRYPTED_MAGIC) {
            return "it is encrypted, which is not supported";
        }
        return firstBytes == MAGIC
                ? "it has no footer, so it was cut short or is still being written"
                : "it is not a Parquet file. To leave out other files, read a glob such as folder/*.parquet";
    }

    private static boolean isOrdered(Leaf leaf, FileMetaData metadata) {
        boolean known = !metadata.isSetColumn_orders()
                || (leaf.index() < metadata.getColumn_ordersSize()
                        && metadata.getColumn_orders().get(leaf.index()).isSet());
        return switch (leaf.type().meaning()) {
            case OPAQUE, INT_96, NULL -> false;
            // Until it was renamed parquet-cpp-arrow, this writer compared the bytes of decimals wrongly.
            case DECIMAL ->
                known
                        && !(metadata.isSetCreated_by()
                                && metadata.getCreated_by().startsWith("parquet-cpp version"));
            default -> known;
        };
    }

    private static int magic(String letters) {
        return LittleEndian.getInt(letters.getBytes(StandardCharsets.US_ASCII), 0);
    }
}
