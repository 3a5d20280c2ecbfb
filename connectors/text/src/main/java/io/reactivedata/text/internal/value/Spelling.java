package io.reactivedata.text.internal.value;

import io.reactivedata.block.TickUnit;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.LongStream;
import tools.jackson.core.io.NumberOutput;

/** Spells numbers and times, the same in every locale and on every JDK. */
final class Spelling {
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();
    private static final int SECONDS_PER_DAY = 86_400;

    private Spelling() {}

    static void integer(long value, ByteText out) {
        if (value == Long.MIN_VALUE) {
            out.append(Long.toString(value));
        } else {
            decimal(value, 0, out);
        }
    }

    static void decimal(long unscaled, int scale, ByteText out) {
        if (unscaled < 0) {
            out.append('-');
        }
        long magnitude = Math.abs(unscaled);
        long whole = scale == 0 ? magnitude : magnitude / POWERS_OF_TEN[scale];
        out.appendDigits(whole, digitCount(whole));
        if (scale > 0) {
            out.append('.');
            out.appendDigits(magnitude, scale);
        }
    }

    private static int digitCount(long value) {
        int count = 1;
        while (count < POWERS_OF_TEN.length && value >= POWERS_OF_TEN[count]) {
            count++;
        }
        return count;
    }

    /** Appends the shortest spelling that reads back as the same double, and never one that reads as an integer. */
    static void floating(double value, ByteText out) {
        // Most measurements and prices are whole millionths, and 15 digits or fewer are always the shortest spelling.
        long millionths = Math.round(value * 1e6);
        if (value != 0 && Math.abs(value) < 1e9 && (double) millionths / 1e6 == value) {
            decimal(millionths, 6, out);
            dropTrailingZeros(out);
        } else {
            shortest(NumberOutput.toString(value, true), value, out);
        }
    }

    static void floating(float value, ByteText out) {
        shortest(NumberOutput.toString(value, true), value, out);
    }

    private static void shortest(String spelt, double value, ByteText out) {
        if (Math.abs(value) >= 1e7 && Math.abs(value) < 1e15) {
            BigDecimal plain = new BigDecimal(spelt);
            out.append(plain.setScale(Math.max(1, plain.scale())).toPlainString());
        } else {
            out.append(spelt);
        }
    }

    private static void dropTrailingZeros(ByteText out) {
        int end = out.length();
        while (out.data()[end - 1] == '0' && out.data()[end - 2] != '.') {
            end--;
        }
        out.truncate(end);
    }

    static void date(long epochDay, ByteText out) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.append(date.toString());
            return;
        }
        out.appendDigits(date.getYear(), 4);
        out.append('-');
        out.appendDigits(date.getMonthValue(), 2);
        out.append('-');
        out.appendDigits(date.getDayOfMonth(), 2);
    }

    static void timestamp(long ticks, TickUnit unit, ByteText out) {
        date(Math.floorDiv(unit.seconds(ticks), SECONDS_PER_DAY), out);
        out.append('T');
        timeOfDay(ticks, unit, out);
    }

    static void timeOfDay(long ticks, TickUnit unit, ByteText out) {
        int second = Math.floorMod(unit.seconds(ticks), SECONDS_PER_DAY);
        out.appendDigits(second / 3600, 2);
        out.append(':');
        out.appendDigits(second / 60 % 60, 2);
        out.append(':');
        out.appendDigits(second % 60, 2);
        if (unit.nanos(ticks) != 0) {
            out.append('.');
            out.appendDigits(unit.nanos(ticks), 9);
            dropTrailingZeros(out);
        }
    }
}
