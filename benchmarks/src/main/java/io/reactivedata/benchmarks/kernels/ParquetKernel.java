package io.reactivedata.benchmarks.kernels;

import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** Decoding Parquet, beside the lowest level at which parquet-java gives values. */
public class ParquetKernel extends FileKernel {
    private final ParquetReadOptions options = ParquetReadOptions.builder().build();

    @Benchmark
    public void ours(Blackhole sink) {
        read(Parquet.source(inputs.parquet().toString()), sink);
    }

    @Benchmark
    public void parquetJava(Blackhole sink) throws IOException {
        try (ParquetFileReader file = ParquetFileReader.open(new LocalInputFile(inputs.parquet()), options)) {
            FileMetaData footer = file.getFileMetaData();
            MessageType schema = footer.getSchema();
            for (PageReadStore group = file.readNextRowGroup(); group != null; group = file.readNextRowGroup()) {
                ColumnReadStore columns = new ColumnReadStoreImpl(
                        group, new DummyRecordConverter(schema).getRootConverter(), schema, footer.getCreatedBy());
                for (ColumnDescriptor column : schema.getColumns()) {
                    decode(columns.getColumnReader(column), group.getRowCount(), sink);
                }
            }
        }
    }

    private static void decode(ColumnReader values, long count, Blackhole sink) {
        for (long row = 0; row < count; row++, values.consume()) {
            switch (values.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
                case INT32 -> sink.consume(values.getInteger());
                case INT64 -> sink.consume(values.getLong());
                case DOUBLE -> sink.consume(values.getDouble());
                default -> sink.consume(values.getBinary());
            }
        }
    }
}
