package io.reactivedata.text.internal.value;

import java.time.LocalDate;
import java.time.YearMonth;

/** Dates of the form 2024-03-01. */
final class IsoDates {
    static final int LENGTH = 10;
    static final int NONE = Integer.MIN_VALUE;

    private static final long DASH_BYTES = 0xFF0000FF00000000L;
    private static final long DASHES = Words.repeat('-') & DASH_BYTES;
    private static final int FIRST_LISTED_YEAR = 1900;
    private static final int LISTED_MONTHS = 12 * 200;

    /** The first day of each month of the usual years, and of the month after them. */
    private static final int[] MONTH_STARTS = monthStarts();

    private IsoDates() {}

    /** Returns the days since 1970, or {@link #NONE}. */
    static int epochDay(byte[] data, int from, int to) {
        if (to - from != LENGTH) {
            return NONE;
        }
        long head = Words.at(data, from);
        long tail = Words.at(data, from + 2);
        long digits = (head & 0xFFFFFFFFL) | ((head >>> 8) & 0xFFFF00000000L) | (tail & 0xFFFF000000000000L);
        long pairs = Words.digitPairs(digits, Long.BYTES);
        if ((head & DASH_BYTES) != DASHES || pairs < 0) {
            return NONE;
        }
        return epochDay(100 * (short) pairs + (short) (pairs >>> 16), (short) (pairs >>> 32), (int) (pairs >>> 48));
    }

    private static int epochDay(int year, int month, int day) {
        if (month < 1 || month > 12 || day < 1) {
            return NONE;
        }
        int listed = 12 * (year - FIRST_LISTED_YEAR) + month - 1;
        if (listed >= 0 && listed < LISTED_MONTHS) {
            int epochDay = MONTH_STARTS[listed] + day - 1;
            return epochDay < MONTH_STARTS[listed + 1] ? epochDay : NONE;
        }
        return YearMonth.of(year, month).isValidDay(day)
                ? (int) LocalDate.of(year, month, day).toEpochDay()
                : NONE;
    }

    private static int[] monthStarts() {
        int[] starts = new int[LISTED_MONTHS + 1];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = (int)
                    LocalDate.of(FIRST_LISTED_YEAR + i / 12, 1 + i % 12, 1).toEpochDay();
        }
        return starts;
    }
}
