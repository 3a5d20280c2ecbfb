package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.TickUnit;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LittleEndian;
import io.reactivedata.parquet.internal.format.ReadOptions;
import io.reactivedata.parquet.internal.format.ReadOptions.Flag;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Brings timestamps to one unit: exactly, unless the source allows dropping digits. */
final class Timestamps {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long SECONDS_PER_DAY = 86_400;

    private final TickUnit unit;
    private final int nanosPerTick;
    private final boolean truncates;

    Timestamps(TickUnit unit, ReadOptions options) {
        this.unit = unit;
        this.nanosPerTick = (int) (TickUnit.NANOS.perSecond() / unit.perSecond());
        this.truncates = options.has(Flag.TRUNCATE_TIMESTAMPS);
    }

    Column rescale(LongColumn stored, TickUnit storedUnit) {
        if (storedUnit == unit) {
            return stored;
        }
        long[] ticks = new long[stored.size()];
        for (int row = 0; row < ticks.length; row++) {
            ticks[row] = ticks(storedUnit.seconds(stored.get(row)), storedUnit.nanos(stored.get(row)));
        }
        return LongColumn.of(ticks);
    }

    /** An INT96 is the nanoseconds of a day, and then that day's Julian number. */
    Column fromInt96(BytesColumn stored) {
        long[] ticks = new long[stored.size()];
        for (int row = 0; row < ticks.length; row++) {
            long nanos = LittleEndian.getLong(stored.data(), stored.start(row));
            long day = LittleEndian.getInt(stored.data(), stored.start(row) + Long.BYTES) - JULIAN_DAY_OF_1970;
            ticks[row] = ticks(day * SECONDS_PER_DAY + TickUnit.NANOS.seconds(nanos), TickUnit.NANOS.nanos(nanos));
        }
        return LongColumn.of(ticks);
    }

    private long ticks(long seconds, int nanos) {
        int excess = nanos % nanosPerTick;
        if (excess != 0 && !truncates) {
            throw new FormatException(
                    "the timestamp " + spell(seconds, nanos) + " is finer than " + unit
                            + ". Set timestampUnit(TickUnit.NANOS) on the source, or truncateTimestamps() to drop the extra digits");
        }
        try {
            return unit.ticks(seconds, nanos - excess);
        } catch (ArithmeticException e) {
            TickUnit coarser = unit == TickUnit.NANOS ? TickUnit.MICROS : TickUnit.MILLIS;
            throw new FormatException(
                    "the timestamp " + spell(seconds, nanos) + " is out of range for " + unit
                            + ". Set timestampUnit(TickUnit." + coarser + ") on the source",
                    e);
        }
    }

    private static LocalDateTime spell(long seconds, int nanos) {
        return LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
    }
}
