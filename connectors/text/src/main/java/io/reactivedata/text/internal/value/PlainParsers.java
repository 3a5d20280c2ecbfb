package io.reactivedata.text.internal.value;

import io.reactivedata.block.BooleanBuilder;
import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.ColumnBuilder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** The parsers of types that have one spelling. */
final class PlainParsers {
    private PlainParsers() {}

    static final class Nulls extends ValueParser {
        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            return false;
        }
    }

    static final class Booleans extends ValueParser {
        private static final List<String> TRUE = List.of("true", "t", "yes", "y", "1");
        private static final List<String> FALSE = List.of("false", "f", "no", "n", "0");

        /** A column that was guessed has only the first spelling, since the others would have made it text. */
        private final int spellings;

        Booleans(ValueFormat format) {
            spellings = format.guessed() ? 1 : TRUE.size();
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            for (int i = 0; i < spellings; i++) {
                boolean value = Ascii.isWord(data, from, to, TRUE.get(i));
                if (value || Ascii.isWord(data, from, to, FALSE.get(i))) {
                    ((BooleanBuilder) column).append(value);
                    return true;
                }
            }
            return false;
        }
    }

    static final class Strings extends ValueParser {
        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            ((BytesBuilder) column).append(data, from, to - from);
            return true;
        }
    }

    static final class Binaries extends ValueParser {
        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            try {
                ((BytesBuilder) column).append(Base64.getDecoder().decode(Arrays.copyOfRange(data, from, to)));
                return true;
            } catch (IllegalArgumentException e) {
                return false;
            }
        }
    }

    static final class Uuids extends ValueParser {
        private static final String SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            if (to - from != SHAPE.length()) {
                return false;
            }
            for (int i = 0; i < SHAPE.length(); i++) {
                if (SHAPE.charAt(i) == '-' ? data[from + i] != '-' : !HexFormat.isHexDigit(data[from + i])) {
                    return false;
                }
            }
            ((BytesBuilder) column)
                    .append(HexFormat.of().parseHex(Ascii.string(data, from, to).replace("-", "")));
            return true;
        }
    }
}
