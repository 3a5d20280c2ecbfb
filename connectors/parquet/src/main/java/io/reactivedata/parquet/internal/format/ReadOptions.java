package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.TickUnit;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a source that bear on a single file.
 *
 * @param limits those that differ from their standard
 * @param timestampUnit the unit of all timestamps, or null for each column's own and microseconds for INT96
 */
public record ReadOptions(
        Map<Limit, Integer> limits, @Nullable TickUnit timestampUnit, Set<Flag> flags) implements Serializable {
    public static final ReadOptions DEFAULT = new ReadOptions(Map.of(), null, Set.of());

    /** Something that is off unless asked for. */
    public enum Flag {
        TRUNCATE_TIMESTAMPS,
        BINARY_AS_TEXT,
        TEXT_AS_BINARY,
        IGNORE_CHECKSUMS
    }

    public ReadOptions with(Limit limit, int value) {
        if (value < 1 || value > limit.ceiling) {
            throw new IllegalArgumentException(
                    "Cannot set " + limit.option + " to " + value + ": it must be from 1 to " + limit.ceiling);
        }
        Map<Limit, Integer> changed = new HashMap<>(limits);
        changed.put(limit, value);
        return new ReadOptions(Map.copyOf(changed), timestampUnit, flags);
    }

    public ReadOptions with(Flag flag) {
        Set<Flag> changed = EnumSet.of(flag);
        changed.addAll(flags);
        return new ReadOptions(limits, timestampUnit, Set.copyOf(changed));
    }

    public ReadOptions withTimestampUnit(TickUnit unit) {
        return new ReadOptions(limits, unit, flags);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public int get(Limit limit) {
        return limits.getOrDefault(limit, limit.standard);
    }

    /** Returns an amount that a file states, once it is known to be within its limit. */
    public int check(Limit limit, long amount, String what) {
        if (amount < 0) {
            throw FormatException.damaged(what + " is " + amount);
        }
        if (amount > get(limit)) {
            throw new FormatException(what + " is " + amount + ", over the limit of " + get(limit)
                    + ". If the file is sound, raise " + limit.option + " on the source");
        }
        return (int) amount;
    }
}
