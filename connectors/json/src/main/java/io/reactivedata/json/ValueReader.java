package io.reactivedata.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.ListBuilder;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.text.internal.value.ValueFormat;
import io.reactivedata.text.internal.value.ValueParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonToken;

/** Appends the values of one place in the rows to a column. After a failure, the caller truncates the column. */
abstract class ValueReader {
    final Place place;

    ValueReader(Place place) {
        this.place = place;
    }

    static ValueReader of(Place place, ValueFormat format, Cells cells) {
        return switch (place.type().kind()) {
            case STRUCT -> new Structs(place, format, cells);
            case LIST -> new Lists(place, format, cells);
            case MAP -> new Maps(place, format, cells);
            default -> new Scalars(place, format);
        };
    }

    /** Appends the value that starts with a token. */
    final void read(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson {
        if (token == JsonToken.VALUE_NULL) {
            appendNull(out);
        } else {
            readPresent(token, tokens, out);
        }
    }

    final void appendNull(ColumnBuilder out) throws BadJson {
        if (!place.field().nullable()) {
            throw place.missing();
        }
        out.appendNull();
    }

    abstract void readPresent(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson;

    final void require(boolean fits, Tokens tokens) throws BadJson {
        if (!fits) {
            int length = tokens.loadText();
            throw place.misfit(new String(tokens.text(), 0, length, UTF_8));
        }
    }

    /** Reads all that is not nested. A string column takes any value, as it is spelt. */
    static final class Scalars extends ValueReader {
        private final ValueParser parser;
        private final boolean takesStrings;
        private final boolean takesNumbers;
        private final boolean takesBooleans;

        Scalars(Place place, ValueFormat format) {
            super(place);
            boolean guessed = place.origin() == Origin.SAMPLE;
            DataKind kind = place.type().kind();
            parser = ValueParser.of(place.type(), format.withGuessed(guessed));
            takesStrings = !guessed || !(place.type().isNumeric() || kind == DataKind.BOOLEAN);
            // 1234 happens to be base64.
            takesNumbers = guessed ? place.type().isNumeric() || kind == DataKind.STRING : kind != DataKind.BINARY;
            takesBooleans = kind == DataKind.BOOLEAN || kind == DataKind.STRING;
        }

        @Override
        void readPresent(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson {
            int length = tokens.loadText();
            byte[] text = tokens.text();
            boolean fits = switch (token) {
                case VALUE_STRING -> appendString(text, 0, length, out);
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> appendNumber(text, 0, length, out);
                case VALUE_TRUE, VALUE_FALSE -> appendBoolean(text, 0, length, out);
                default -> place.type().kind() == DataKind.STRING && parser.append(text, 0, length, out);
            };
            if (!fits) {
                throw place.misfit(new String(text, 0, length, UTF_8));
            }
        }

        boolean appendString(byte[] data, int from, int to, ColumnBuilder out) {
            return (takesStrings || Shape.isNonFinite(data, from, to)) && parser.append(data, from, to, out);
        }

        boolean appendNumber(byte[] data, int from, int to, ColumnBuilder out) {
            return takesNumbers && parser.append(data, from, to, out);
        }

        boolean appendBoolean(byte[] data, int from, int to, ColumnBuilder out) {
            return takesBooleans && parser.append(data, from, to, out);
        }
    }

    private static final class Structs extends ValueReader {
        private final ObjectReader fields;

        Structs(Place place, ValueFormat format, Cells cells) {
            super(place);
            List<ObjectReader.Member> members = new ArrayList<>();
            for (SchemaField field : place.type().fields().fields()) {
                members.add(new ObjectReader.Member(
                        field.name(), members.size(), of(place.child("." + field.name(), field), format, cells)));
            }
            fields = new ObjectReader(
                    members, place.origin() == Origin.OPTION ? ObjectReader.NewKeys.IGNORED : place::newKey);
        }

        @Override
        void readPresent(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson {
            require(token == JsonToken.START_OBJECT, tokens);
            fields.read(tokens, (StructBuilder) out);
        }
    }

    private static final class Lists extends ValueReader {
        private final ValueReader elements;
        private final Cells cells;
        private final int width;

        Lists(Place place, ValueFormat format, Cells cells) {
            super(place);
            this.cells = cells;
            elements = of(place.child("[]", place.type().fields().field(0)), format, cells);
            width = Cells.width(place.type().elementType());
        }

        @Override
        void readPresent(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson {
            require(token == JsonToken.START_ARRAY, tokens);
            ListBuilder lists = (ListBuilder) out;
            for (JsonToken item = tokens.next(); item != JsonToken.END_ARRAY; item = tokens.next()) {
                cells.add(width);
                elements.read(item, tokens, lists.elements());
            }
            lists.endList();
        }
    }

    private static final class Maps extends ValueReader {
        private final Scalars keys;
        private final ValueReader values;
        private final Cells cells;
        private final int width;

        Maps(Place place, ValueFormat format, Cells cells) {
            super(place);
            this.cells = cells;
            keys = new Scalars(place.child(".(key)", place.type().fields().field(0)), format);
            values = of(place.child(".*", place.type().fields().field(1)), format, cells);
            width = Cells.width(place.type().elementType());
        }

        @Override
        void readPresent(JsonToken token, Tokens tokens, ColumnBuilder out) throws BadJson {
            require(token == JsonToken.START_OBJECT, tokens);
            ListBuilder maps = (ListBuilder) out;
            StructBuilder entries = (StructBuilder) maps.elements();
            Set<String> seen = new HashSet<>();
            for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
                if (!seen.add(key)) {
                    throw ObjectReader.repeated(key);
                }
                cells.add(width);
                int length = tokens.loadText(key);
                if (!keys.appendString(tokens.text(), 0, length, entries.field(0))) {
                    throw keys.place.misfit(key);
                }
                values.read(tokens.next(), tokens, entries.field(1));
                entries.endStruct();
            }
            maps.endList();
        }
    }
}
