package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.SchemaException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The binding of a record class or a single value. There is one for each class, so that its code is compiled once. */
abstract class ClassBinding<T> implements Binding<T> {
    private static final long serialVersionUID = 1;

    private static final ClassValue<ClassBinding<?>> CACHE = new ClassValue<>() {
        @Override
        protected ClassBinding<?> computeValue(Class<?> type) {
            Codec codec = Codecs.of(type);
            return codec instanceof RecordCodec record ? new OfRecord<>(type, record) : new OfValue<>(type, codec);
        }
    };

    private final Class<?> type;

    private ClassBinding(Class<?> type) {
        this.type = type;
    }

    @SuppressWarnings("unchecked") // The cache holds each class's own binding.
    static <T> Binding<T> of(Class<T> type) {
        if (Row.class.isAssignableFrom(type)) {
            throw new SchemaException(
                    "Cannot bind Row.class: it does not say which columns there are. Pass a Schema in its place");
        }
        return (Binding<T>) CACHE.get(type);
    }

    @Override
    @SuppressWarnings("unchecked") // The codec was made for T.
    public final RowReader<T> reader(Schema schema) {
        for (Match match : match(schema)) {
            if (!schema.field(match.column()).type().sameShape(match.field().type())) {
                throw new IllegalArgumentException(
                        "Cannot read " + schema + " as " + this + " before it is converted to " + match.field());
            }
        }
        return block -> (IntFunction<T>) open(schema, block);
    }

    abstract IntFunction<Object> open(Schema schema, Block block);

    final Object writeReplace() {
        return new Serialized(type);
    }

    @Override
    public final String toString() {
        return type.getSimpleName();
    }

    private record Serialized(Class<?> type) implements Serializable {
        private Object readResolve() {
            return of(type);
        }
    }

    private static final class OfRecord<T> extends ClassBinding<T> {
        private static final long serialVersionUID = 1;

        private final transient RecordCodec codec;

        OfRecord(Class<?> type, RecordCodec codec) {
            super(type);
            this.codec = codec;
        }

        @Override
        public Schema schema() {
            return codec.type().fields();
        }

        @Override
        public List<Match> match(Schema input) {
            return codec.match(input);
        }

        @Override
        IntFunction<Object> open(Schema schema, Block block) {
            return codec.openFields(schema, block.columns());
        }

        @Override
        public RowWriter<T> writer(int expectedRows) {
            return new BlockWriter<>(schema(), expectedRows, codec::writeFields);
        }
    }

    private static final class OfValue<T> extends ClassBinding<T> {
        private static final long serialVersionUID = 1;

        private final transient Codec codec;
        private final transient Schema schema;

        OfValue(Class<?> type, Codec codec) {
            super(type);
            this.codec = codec;
            this.schema = Schema.of(codec.field(Codecs.SINGLE_COLUMN));
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public List<Match> match(Schema input) {
            if (input.size() != 1) {
                throw new SchemaException("Cannot read the columns " + input.names() + " as one " + this
                        + ". Select one column, or use a record");
            }
            return List.of(codec.match(input.field(0), Codecs.SINGLE_COLUMN));
        }

        @Override
        public Optional<DataType> typeFor(String column) {
            return Optional.of(codec.type());
        }

        @Override
        IntFunction<Object> open(Schema input, Block block) {
            ValueReader values = codec.open(input.type(0), block.column(0));
            return row -> {
                Object value = values.get(row);
                if (value == null) {
                    throw codec.site().cannotRead(null, "a stream holds no nulls", "Filter them out, or use a record");
                }
                return value;
            };
        }

        @Override
        public RowWriter<T> writer(int expectedRows) {
            return new BlockWriter<>(schema, expectedRows, (struct, value) -> codec.write(struct.field(0), value));
        }
    }
}
