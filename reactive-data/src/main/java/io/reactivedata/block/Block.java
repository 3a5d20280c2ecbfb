package io.reactivedata.block;

import io.reactivedata.error.internal.Plural;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run of rows, held as one immutable {@link Column} for each field of a schema. */
public final class Block {
    private final Schema schema;
    private final int rowCount;
    private final List<Column> columns;
    private final BlockMetadata metadata;
    private final @Nullable RowOrigins origins;

    private Block(
            Schema schema, int rowCount, List<Column> columns, BlockMetadata metadata, @Nullable RowOrigins origins) {
        this.schema = schema;
        this.rowCount = rowCount;
        this.columns = columns;
        this.metadata = metadata;
        this.origins = origins;
    }

    /** Returns a block of columns, which may be none: a count needs only the number of rows. */
    public static Block of(Schema schema, int rowCount, List<Column> columns) {
        return new Block(schema, rowCount, checked(schema, rowCount, columns), BlockMetadata.NONE, null);
    }

    public static Block empty(Schema schema) {
        return ofRows(schema, List.of());
    }

    /** Stores rows, whose columns are matched by name. */
    public static Block ofRows(Schema schema, List<Row> rows) {
        return of(schema, rows.size(), ((StructColumn) Column.of(DataType.struct(schema), rows)).fields());
    }

    /** Joins one or more blocks of one schema end to end. The result has the metadata of the first. */
    public static Block concat(List<Block> blocks) {
        Block first = blocks.get(0);
        if (blocks.size() == 1) {
            return first;
        }
        for (Block block : blocks) {
            if (!block.schema.names().equals(first.schema.names())) {
                throw new IllegalArgumentException(
                        "Cannot join a block of " + first.schema + " with one of " + block.schema);
            }
        }
        List<Column> joined = IntStream.range(0, first.schema.size())
                .mapToObj(i -> Column.concat(
                        first.schema.type(i),
                        blocks.stream().map(block -> block.column(i)).toList()))
                .toList();
        List<RowOrigins> origins =
                blocks.stream().flatMap(block -> block.origins().stream()).toList();
        return new Block(
                first.schema,
                blocks.stream().mapToInt(Block::rowCount).reduce(0, Math::addExact),
                joined,
                first.metadata,
                origins.size() == blocks.size() ? RowOrigins.concat(origins) : null);
    }

    private static List<Column> checked(Schema schema, int rowCount, List<Column> columns) {
        if (columns.size() != schema.size()) {
            throw new IllegalArgumentException(
                    "Cannot make a block of " + schema + " from " + Plural.of(columns.size(), "column"));
        }
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (column.size() != rowCount || column.storage() != schema.type(i).storage()) {
                throw new IllegalArgumentException("Cannot use " + Plural.of(column.size(), "value") + " stored as "
                        + column.storage() + " for " + Plural.of(rowCount, "row") + " of " + schema.field(i));
            }
        }
        return List.copyOf(columns);
    }

    public Schema schema() {
        return schema;
    }

    public int rowCount() {
        return rowCount;
    }

    public BlockMetadata metadata() {
        return metadata;
    }

    /** Returns where the rows were read, if the run asked its source to say. */
    public Optional<RowOrigins> origins() {
        return Optional.ofNullable(origins);
    }

    public List<Column> columns() {
        return columns;
    }

    public Column column(int position) {
        return columns.get(position);
    }

    public Column column(String name) {
        return columns.get(schema.positionOf(name));
    }

    /** Returns a view of one row, which keeps this block in memory until it is {@link Row#detach detached}. */
    public Row row(int row) {
        return Row.viewOf(this, Objects.checkIndex(row, rowCount));
    }

    /** Estimates the memory behind the rows. */
    public long bytes() {
        long bytes = origins == null ? 0 : origins.lines().bytes();
        for (Column column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** Returns {@code count} rows from {@code first} on, without copying. */
    public Block slice(int first, int count) {
        Objects.checkFromIndexSize(first, count, rowCount);
        return count == rowCount ? this : mapColumns(count, column -> column.slice(first, count));
    }

    /** Returns the first {@code count} of the given rows, which may repeat and come in any order. */
    public Block take(int[] rows, int count) {
        return mapColumns(count, column -> column.take(rows, count));
    }

    private Block mapColumns(int count, UnaryOperator<Column> change) {
        Column[] changed = new Column[columns.size()];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = change.apply(columns.get(i));
        }
        return new Block(schema, count, List.of(changed), metadata, origins == null ? null : origins.map(change));
    }

    /** Returns the same rows with other columns. Metadata and origins stay. */
    public Block withColumns(Schema newSchema, List<Column> newColumns) {
        return new Block(newSchema, rowCount, checked(newSchema, rowCount, newColumns), metadata, origins);
    }

    public Block withMetadata(BlockMetadata newMetadata) {
        return new Block(schema, rowCount, columns, newMetadata, origins);
    }

    public Block withOrigins(RowOrigins newOrigins) {
        return new Block(schema, rowCount, columns, metadata, newOrigins);
    }

    @Override
    public String toString() {
        return "Block of " + Plural.of(rowCount, "row") + " " + schema;
    }
}
