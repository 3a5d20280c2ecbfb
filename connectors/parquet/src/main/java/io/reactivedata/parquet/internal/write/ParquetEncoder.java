package io.reactivedata.parquet.internal.write;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.FileAppender;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileOutput;
import io.reactivedata.parquet.internal.format.FileSchema;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.Limit;
import io.reactivedata.parquet.internal.format.Node;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.ReadOptions;
import io.reactivedata.parquet.internal.format.SchemaElements;
import io.reactivedata.parquet.internal.write.Shredder.Piece;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;

/** Encodes each chunk of blocks as a row group. */
public final class ParquetEncoder implements FileEncoder<EncodedRowGroup> {
    private static final ReadOptions ANY_SCHEMA =
            ReadOptions.DEFAULT.with(Limit.COLUMNS, Integer.MAX_VALUE).with(Limit.DEPTH, Byte.MAX_VALUE);

    private final List<SchemaElement> elements;
    private final List<SchemaElement> leafElements;
    private final FileSchema schema;
    private final WriteOptions options;
    private final boolean indexesPages;
    private final String sink;

    /** Floating-point fields come last, when the {@link SnappyShortcut} knows the size of the rest. */
    private final List<Integer> encodingOrder;

    private ParquetEncoder(List<SchemaElement> elements, WriteOptions options, boolean indexesPages, String sink) {
        this.elements = elements;
        this.indexesPages = indexesPages;
        this.leafElements = elements.stream().filter(SchemaElement::isSetType).toList();
        // The levels are those that a reader will find.
        this.schema = FileSchema.of(elements, ANY_SCHEMA);
        this.options = options;
        this.sink = sink;
        List<Node> fields = this.schema.fields();
        this.encodingOrder = IntStream.range(0, fields.size())
                .boxed()
                .sorted(Comparator.comparing(
                        i -> fields.get(i).leaves().stream().allMatch(ChunkEncoder::isFloating)))
                .toList();
    }

    /** Returns an encoder of a schema's rows, whose errors name {@code sink}. */
    public static FileEncoder<?> of(Schema schema, WriteOptions options, boolean indexesPages, String sink) {
        try {
            return new ParquetEncoder(SchemaElements.of(schema), options, indexesPages, sink);
        } catch (FormatException e) {
            throw new SchemaException("Cannot write " + sink + ": " + e.getMessage(), e);
        }
    }

    @Override
    public int chunkRows() {
        return options.rowGroupRows();
    }

    @Override
    public long chunkBytes() {
        return options.rowGroupBytesHere();
    }

    @Override
    public EncodedRowGroup encode(List<Block> blocks) throws IOException {
        ChunkEncoder.Workspace workspace = new ChunkEncoder.Workspace(options.codec());
        Map<Integer, List<EncodedChunk>> byField = new TreeMap<>();
        for (int position : encodingOrder) {
            try {
                byField.put(position, encodeField(blocks, position, workspace));
            } catch (FormatException e) {
                throw new WriteException(
                        "Cannot write column '" + schema.schema().names().get(position) + "' to " + sink + ": "
                                + e.getMessage(),
                        e);
            }
        }
        List<EncodedChunk> chunks =
                byField.values().stream().flatMap(List::stream).toList();
        return new EncodedRowGroup(blocks.stream().mapToLong(Block::rowCount).sum(), chunks);
    }

    private List<EncodedChunk> encodeField(List<Block> blocks, int position, ChunkEncoder.Workspace workspace)
            throws IOException {
        Node field = schema.fields().get(position);
        List<List<Piece>> shredded = blocks.stream()
                .map(block -> Shredder.shred(field, block.column(position)))
                .toList();
        List<EncodedChunk> chunks = new ArrayList<>();
        for (Leaf leaf : field.leaves()) {
            int nth = chunks.size();
            List<Piece> pieces = shredded.stream().map(block -> block.get(nth)).toList();
            chunks.add(new ChunkEncoder(leaf, leafElements.get(leaf.index()), pieces, workspace).encode());
        }
        return chunks;
    }

    @Override
    public FileAppender<EncodedRowGroup> start(FileOutput out) throws IOException {
        return new ParquetAppender(out, elements, leafElements.size(), indexesPages);
    }
}
