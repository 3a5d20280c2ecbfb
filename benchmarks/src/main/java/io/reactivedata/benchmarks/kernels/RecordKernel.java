package io.reactivedata.benchmarks.kernels;

import io.reactivedata.benchmarks.jobs.Line;
import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.trino.tpch.LineItemGenerator;
import java.lang.reflect.Constructor;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.StreamSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** Binding a record, beside reflection and beside code written for that one record. */
public class RecordKernel extends Kernel {
    private final List<Line> lines = StreamSupport.stream(new LineItemGenerator(SCALE, 1, 1).spliterator(), false)
            .map(item -> new Line(
                    item.getOrderKey(),
                    (double) item.getQuantity(),
                    item.getExtendedPrice(),
                    item.getDiscount(),
                    LocalDate.ofEpochDay(item.getShipDate()),
                    item.getShipMode(),
                    item.getComment()))
            .toList();
    private final Binding<Line> binding = Binding.of(Line.class);
    private final RowReader<Line> reader = binding.reader(binding.schema());
    private final Block block = store();

    @Benchmark
    public void readBound(Blackhole sink) {
        IntFunction<Line> rows = reader.open(block);
        for (int row = 0; row < ROWS; row++) {
            sink.consume(rows.apply(row));
        }
    }

    @Benchmark
    public void readByHand(Blackhole sink) {
        LongColumn orderKey = (LongColumn) block.column(0);
        DoubleColumn quantity = (DoubleColumn) block.column(1);
        DoubleColumn price = (DoubleColumn) block.column(2);
        DoubleColumn discount = (DoubleColumn) block.column(3);
        IntColumn shipDate = (IntColumn) block.column(4);
        BytesColumn shipMode = (BytesColumn) block.column(5);
        BytesColumn comment = (BytesColumn) block.column(6);
        for (int row = 0; row < ROWS; row++) {
            sink.consume(new Line(
                    orderKey.get(row),
                    quantity.get(row),
                    price.get(row),
                    discount.get(row),
                    LocalDate.ofEpochDay(shipDate.get(row)),
                    shipMode.getString(row),
                    comment.getString(row)));
        }
    }

    @Benchmark
    public void readByReflection(Blackhole sink) throws ReflectiveOperationException {
        Constructor<?> constructor = Line.class.getConstructors()[0];
        for (int i = 0; i < ROWS; i++) {
            Row row = block.row(i);
            Object[] values = new Object[constructor.getParameterCount()];
            for (int column = 0; column < values.length; column++) {
                values[column] = row.get(column);
            }
            sink.consume(constructor.newInstance(values));
        }
    }

    @Benchmark
    public Block store() {
        RowWriter<Line> writer = binding.writer(ROWS);
        lines.forEach(writer::add);
        return writer.build();
    }
}
