package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.block.StructColumn;
import io.reactivedata.error.DataException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.internal.bind.Binding.Match;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A record, as the fields of a struct or the columns of a block. */
final class RecordCodec extends Codec {
    private final List<Codec> components;
    private final MethodHandle reader;
    private final MethodHandle writer;

    RecordCodec(Site site, Class<?> record, Schema fields, List<Codec> components) {
        super(site, DataType.struct(fields));
        this.components = List.copyOf(components);
        try {
            this.reader = RecordHandles.reader(record, components);
            this.writer = RecordHandles.writer(record, components);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new SchemaException(
                    "Cannot bind " + site + ": its constructor and accessors are out of reach. Open the package "
                            + record.getPackageName() + " in its module",
                    e);
        }
    }

    List<Match> match(Schema input) {
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < components.size(); i++) {
            matches.add(components.get(i).match(input.field(find(i, input)), name(i)));
        }
        return List.copyOf(matches);
    }

    private String name(int component) {
        return type().fields().names().get(component);
    }

    private int find(int component, Schema input) {
        return Names.find(
                name(component), input, components.get(component).site().component());
    }

    @Override
    DataType typeFrom(SchemaField input) {
        if (input.type().kind() != DataKind.STRUCT) {
            throw site().cannotTake(input);
        }
        Schema stored = input.type().fields();
        return DataType.struct(Schema.of(IntStream.range(0, components.size())
                .mapToObj(i -> components.get(i).fieldFrom(stored.field(find(i, stored))))
                .toList()));
    }

    @Override
    ValueReader openPresent(DataType columnType, Column column) {
        return openFields(columnType.fields(), ((StructColumn) column.flat()).fields())::apply;
    }

    IntFunction<Object> openFields(Schema schema, List<Column> columns) {
        Object[] inputs = new Object[components.size()];
        for (int i = 0; i < inputs.length; i++) {
            int position = find(i, schema);
            Codec component = components.get(i);
            Column column = columns.get(position);
            inputs[i] = component.isPrimitive() ? column.flat() : component.open(schema.type(position), column);
        }
        return row -> {
            try {
                return (Object) reader.invokeExact(inputs, row);
            } catch (ValueException | Error e) {
                throw e;
            } catch (Throwable e) {
                Row values = Block.of(
                                schema,
                                columns.isEmpty() ? row + 1 : columns.get(0).size(),
                                columns)
                        .row(row);
                throw site().cannotReadBecause(values, "its constructor threw " + e, e);
            }
        };
    }

    @Override
    void writePresent(ColumnBuilder builder, Object record) {
        StructBuilder struct = (StructBuilder) builder;
        writeFields(struct, record);
        struct.endStruct();
    }

    void writeFields(StructBuilder struct, Object record) {
        try {
            writer.invokeExact(struct, record);
        } catch (DataException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw site().cannotStore("taking its components threw " + e, e);
        }
    }
}
