package io.reactivedata.text.internal.value;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleBuilder;
import io.reactivedata.block.FloatBuilder;
import io.reactivedata.block.IntBuilder;
import io.reactivedata.block.LongBuilder;
import io.reactivedata.error.ValueException;

/** The parsers of numbers. What is not one of the {@link PlainNumbers} is left to a scanner. */
final class NumberParsers {
    private NumberParsers() {}

    private abstract static class NumberParser extends ValueParser {
        final NumberScanner number;
        final boolean guessed;

        NumberParser(ValueFormat format) {
            number = new NumberScanner(format);
            guessed = format.guessed();
        }

        final boolean scan(byte[] data, int from, int to) {
            return number.scan(data, from, to) && !(guessed && number.isCode());
        }

        /** Appends the scanned number if the column holds it exactly, as an integer does 1.0 or 1e3. */
        final boolean appendExactly(ColumnBuilder column) {
            try {
                column.appendValue(number.toDecimal());
                return true;
            } catch (ValueException e) {
                return false;
            }
        }
    }

    static final class Ints extends NumberParser {
        Ints(ValueFormat format) {
            super(format);
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            long value = PlainNumbers.integer(data, from, to);
            if (value != (int) value) {
                return scan(data, from, to) && appendExactly(column);
            }
            ((IntBuilder) column).append((int) value);
            return true;
        }
    }

    static final class Longs extends NumberParser {

        Longs(ValueFormat format) {
            super(format);
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            long value = PlainNumbers.integer(data, from, to);
            if (value == PlainNumbers.NO_INTEGER) {
                return scan(data, from, to) && appendScanned(column);
            }
            ((LongBuilder) column).append(value);
            return true;
        }

        private boolean appendScanned(ColumnBuilder column) {
            if (number.isInteger() && number.isShort()) {
                ((LongBuilder) column).append(number.unscaled());
                return true;
            }
            // In a column that was guessed, 1.000 may well be a thousand.
            return (number.isInteger() || !guessed) && appendExactly(column);
        }

        @Override
        public int appendRun(Spans values, int firstRow, ColumnBuilder column) {
            int row = firstRow;
            while (row < values.rows() && append(values.data(), values.from(row), values.to(row), column)) {
                row++;
            }
            return row;
        }
    }

    static final class Floats extends NumberParser {
        Floats(ValueFormat format) {
            super(format);
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            boolean finite = scan(data, from, to);
            float value = finite ? number.toFloat() : (float) NumberScanner.nonFinite(data, from, to);
            if (Float.isFinite(value) != finite) {
                return false;
            }
            ((FloatBuilder) column).append(value);
            return true;
        }
    }

    static final class Doubles extends NumberParser {
        private final long marks;

        Doubles(ValueFormat format) {
            super(format);
            marks = Words.repeat(format.point() ? '.' : ',');
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            double value = PlainNumbers.decimal(data, from, to, marks);
            if (Double.isNaN(value)) {
                return appendScanned(data, from, to, column);
            }
            ((DoubleBuilder) column).append(value);
            return true;
        }

        private boolean appendScanned(byte[] data, int from, int to, ColumnBuilder column) {
            boolean finite = scan(data, from, to);
            double value = finite ? number.toDouble() : NumberScanner.nonFinite(data, from, to);
            if (Double.isFinite(value) != finite || (finite && guessed && !number.fitsDouble())) {
                return false;
            }
            ((DoubleBuilder) column).append(value);
            return true;
        }

        @Override
        public int appendRun(Spans values, int firstRow, ColumnBuilder column) {
            int row = firstRow;
            while (row < values.rows() && append(values.data(), values.from(row), values.to(row), column)) {
                row++;
            }
            return row;
        }
    }

    static final class Decimals extends NumberParser {
        private final int wholeDigits;
        private final int scale;

        Decimals(DataType type, ValueFormat format) {
            super(format);
            wholeDigits = type.precision() - type.scale();
            scale = type.scale();
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            if (!scan(data, from, to)) {
                return false;
            }
            boolean plainlyFits = number.isShort() && number.wholeDigits() <= wholeDigits && number.scale() <= scale;
            if (!plainlyFits || !(column instanceof LongBuilder longs)) {
                return appendExactly(column);
            }
            long unscaled = number.unscaled();
            for (int digits = number.scale(); digits < scale; digits++) {
                unscaled *= 10;
            }
            longs.append(unscaled);
            return true;
        }
    }
}
