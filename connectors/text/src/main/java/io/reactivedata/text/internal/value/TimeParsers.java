package io.reactivedata.text.internal.value;

import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.IntBuilder;
import io.reactivedata.block.LongBuilder;
import io.reactivedata.block.TickUnit;
import io.reactivedata.text.internal.value.TimeScanner.Found;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The parsers of dates, times and timestamps. */
final class TimeParsers {
    private TimeParsers() {}

    private static boolean appendTicks(TimeScanner time, TickUnit unit, ColumnBuilder column) {
        try {
            ((LongBuilder) column).append(time.ticks(unit));
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    static final class Dates extends ValueParser {
        private final TimeScanner time;
        private final boolean isoFirst;

        Dates(ValueFormat format) {
            time = new TimeScanner(format);
            isoFirst = format.datePattern() == null;
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            int day = isoFirst ? IsoDates.epochDay(data, from, to) : IsoDates.NONE;
            if (day == IsoDates.NONE) {
                if (time.scan(data, from, to) != Found.DATE || time.epochDay() != (int) time.epochDay()) {
                    return false;
                }
                day = (int) time.epochDay();
            }
            ((IntBuilder) column).append(day);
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

    static final class Times extends ValueParser {
        private final TimeScanner time;
        private final TickUnit unit;

        Times(DataType type, ValueFormat format) {
            time = new TimeScanner(format);
            unit = type.unit();
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            return time.scanTimeOfDay(data, from, to) && appendTicks(time, unit, column);
        }
    }

    static final class Timestamps extends ValueParser {
        private final TimeScanner time;
        private final TickUnit unit;
        private final Found wanted;
        private final boolean takesDates;
        private final @Nullable ZoneId zone;

        Timestamps(DataType type, ValueFormat format) {
            time = new TimeScanner(format);
            unit = type.unit();
            wanted = type.kind() == DataKind.INSTANT ? Found.INSTANT : Found.TIMESTAMP;
            takesDates = !format.guessed();
            zone = wanted == Found.INSTANT ? format.zone() : null;
        }

        @Override
        public boolean append(byte[] data, int from, int to, ColumnBuilder column) {
            Found found = time.scan(data, from, to);
            if (found == Found.DATE && takesDates) {
                found = Found.TIMESTAMP;
            }
            if (found == Found.TIMESTAMP && zone != null) {
                found = time.placeIn(zone);
            }
            return found == wanted && appendTicks(time, unit, column);
        }
    }
}
