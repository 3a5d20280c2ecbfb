package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.ValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneRules;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.ToIntFunction;

/** How the {@link DateFunctions} are computed. */
final class DateKernels {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private DateKernels() {}

    static Optional<Node> bind(Operands call) {
        return Optional.ofNullable(
                switch (call.function()) {
                    case "year" -> datePart(call, LocalDate::getYear);
                    case "quarter" -> datePart(call, date -> (date.getMonthValue() + 2) / 3);
                    case "month" -> datePart(call, LocalDate::getMonthValue);
                    case "week" -> datePart(call, date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
                    case "dayOfMonth" -> datePart(call, LocalDate::getDayOfMonth);
                    case "dayOfWeek" ->
                        datePart(call, date -> date.getDayOfWeek().getValue());
                    case "dayOfYear" -> datePart(call, LocalDate::getDayOfYear);
                    case "hour" -> timePart(call, 3600, 24);
                    case "minute" -> timePart(call, 60, 60);
                    case "second" -> timePart(call, 1, 60);
                    case "toDate" -> toDate(dated(call, 0));
                    case "truncateTo" -> truncate(dated(call, 0));
                    case "shift" -> shift(dated(call, 0).expectInteger(1));
                    case "until" -> until(dated(dated(call, 0), 1));
                    case "inZone" -> inZone(call);
                    case "format" -> format(call);
                    case "parseDate" -> parse(call, DataType.DATE);
                    case "parseTimestamp" -> parse(call, DataType.timestamp(TickUnit.MICROS));
                    default -> null;
                });
    }

    private static Operands dated(Operands call, int index) {
        return call.expect(index, Types::hasDate, DataType.DATE, "a date, timestamp or instant");
    }

    private static Node datePart(Operands operands, ToIntFunction<LocalDate> part) {
        Operands call = dated(operands, 0);
        long ticksPerDay = Types.ticksPerDay(call.type(0));
        return call.total(DataType.INT, batch -> {
            long[] ticks = batch.longs(0);
            int[] out = new int[batch.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = part.applyAsInt(LocalDate.ofEpochDay(Math.floorDiv(ticks[row], ticksPerDay)));
            }
            return batch.result(out);
        });
    }

    private static Node timePart(Operands operands, int seconds, int period) {
        Operands call =
                operands.expect(0, Types::hasTime, DataType.time(TickUnit.MICROS), "a time, timestamp or instant");
        long ticksPerPart = seconds * call.type(0).unit().perSecond();
        return call.total(DataType.INT, batch -> {
            long[] ticks = batch.longs(0);
            int[] out = new int[batch.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = Math.floorMod(Math.floorDiv(ticks[row], ticksPerPart), period);
            }
            return batch.result(out);
        });
    }

    private static Node toDate(Operands call) {
        long ticksPerDay = Types.ticksPerDay(call.type(0));
        Kernel kernel = onTicks(call, DataType.DATE, (ticks, unused) -> Math.floorDiv(ticks, ticksPerDay));
        // Only milliseconds reach further than the days of an int.
        return call.apply(DataType.DATE, kernel, ticksPerDay == MILLIS_PER_DAY, false);
    }

    private static Node truncate(Operands call) {
        ChronoUnit unit = unit(call, 1);
        long perDay = Types.ticksPerDay(call.type(0));
        LongBinaryOperator truncate;
        if (unit.compareTo(ChronoUnit.DAYS) > 0) {
            truncate = (ticks, unused) -> Math.multiplyExact(firstDay(Math.floorDiv(ticks, perDay), unit), perDay);
        } else {
            long step = ticksPer(unit, call);
            truncate = (ticks, unused) -> Math.subtractExact(ticks, Math.floorMod(ticks, step));
        }
        return call.on(call.node(0)).fallible(call.type(0), onTicks(call.on(call.node(0)), call.type(0), truncate));
    }

    private static long firstDay(long day, ChronoUnit unit) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return switch (unit) {
            case WEEKS -> day - date.getDayOfWeek().getValue() + 1;
            case MONTHS -> day - date.getDayOfMonth() + 1;
            default -> day - date.getDayOfYear() + 1;
        };
    }

    private static Node shift(Operands call) {
        ChronoUnit unit = unit(call, 2);
        long perDay = Types.ticksPerDay(call.type(0));
        LongBinaryOperator shift;
        if (unit.compareTo(ChronoUnit.DAYS) > 0) {
            shift = (ticks, amount) -> {
                long day = Math.floorDiv(ticks, perDay);
                long days = LocalDate.ofEpochDay(day).plus(amount, unit).toEpochDay() - day;
                return Math.addExact(ticks, Math.multiplyExact(days, perDay));
            };
        } else {
            long step = ticksPer(unit, call);
            shift = (ticks, amount) -> Math.addExact(ticks, Math.multiplyExact(amount, step));
        }
        return call.fallible(call.type(0), onTicks(call, call.type(0), shift));
    }

    private static Node until(Operands call) {
        Comparisons.ordering(call.type(0), call.type(1), call);
        ChronoUnit unit = unit(call, 2);
        if (call.type(0).kind() == DataKind.DATE && call.type(1).kind() == DataKind.DATE && unit == ChronoUnit.DAYS) {
            return call.total(DataType.LONG, onTicks(call, DataType.LONG, (start, end) -> end - start));
        }
        return onValues(
                call,
                DataType.LONG,
                (batch, row) -> unit.between(moment(call, batch, 0, row), moment(call, batch, 1, row)));
    }

    private static Node inZone(Operands operands) {
        Operands call = operands.expect(
                0, type -> type.kind() == DataKind.INSTANT, DataType.instant(TickUnit.MICROS), "an instant");
        ZoneRules rules = zoneRules(call);
        TickUnit unit = call.type(0).unit();
        DataType type = DataType.timestamp(unit);
        LongBinaryOperator move = (ticks, unused) -> Math.addExact(
                ticks,
                rules.getOffset(Instant.ofEpochSecond(unit.seconds(ticks))).getTotalSeconds() * unit.perSecond());
        return call.on(call.node(0)).fallible(type, onTicks(call.on(call.node(0)), type, move));
    }

    private static Node format(Operands operands) {
        Operands call = operands.expect(0, Types::isTemporal, DataType.DATE, "a date or time");
        DateTimeFormatter formatter = formatter(call);
        return onValues(call, DataType.STRING, (batch, row) -> {
            Object value = requireNonNull(batch.column(0).value(call.type(0), row));
            return formatter.format(
                    value instanceof Instant instant ? instant.atZone(ZoneOffset.UTC) : (TemporalAccessor) value);
        });
    }

    private static Node parse(Operands operands, DataType type) {
        Operands call = operands.expect(0, DataType.STRING);
        DateTimeFormatter formatter = formatter(call);
        return onValues(call, type, (batch, row) -> {
            String text = (String) requireNonNull(batch.column(0).value(DataType.STRING, row));
            return type.kind() == DataKind.DATE ? LocalDate.parse(text, formatter) : timestampOf(formatter.parse(text));
        });
    }

    private static Object timestampOf(TemporalAccessor parsed) {
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Moments.inUtc(Instant.from(parsed));
        }
        if (!parsed.isSupported(ChronoField.NANO_OF_DAY)) {
            throw new DateTimeException("the pattern gives no time of day: use HH, or hh with a, or else parseDate");
        }
        return LocalDateTime.from(parsed);
    }

    private static ZoneRules zoneRules(Operands call) {
        try {
            return ZoneId.of(call.constant(1, String.class)).getRules();
        } catch (DateTimeException e) {
            throw call.refuse("this JVM knows no such time zone");
        }
    }

    private static DateTimeFormatter formatter(Operands call) {
        String pattern = call.constant(1, String.class);
        try {
            DateTimeFormatterBuilder builder =
                    new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
            // Strict parsing refuses the 30th of February, but also a "yyyy" without an era.
            if (pattern.replaceAll("'[^']*'", "").contains("y")) {
                builder.parseDefaulting(ChronoField.ERA, 1);
            }
            return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw call.refuse("the pattern is malformed: " + e.getMessage());
        }
    }

    private static ChronoUnit unit(Operands call, int index) {
        String name = call.constant(index, String.class);
        return EnumSet.range(ChronoUnit.MILLIS, ChronoUnit.YEARS).stream()
                .filter(unit -> unit.name().equals(name))
                .findFirst()
                .orElseThrow(() -> call.refuse("the unit must be from MILLIS to YEARS"));
    }

    private static long ticksPer(ChronoUnit unit, Operands call) {
        long ticks = Types.ticksPerDay(call.type(0))
                / (MILLIS_PER_DAY / unit.getDuration().toMillis());
        if (ticks == 0) {
            throw call.refuse("a date has no " + unit.name() + "; cast it to a timestamp");
        }
        return ticks;
    }

    private static LocalDateTime moment(Operands call, Batch batch, int index, int row) {
        return Moments.inUtc(requireNonNull(batch.column(index).value(call.type(index), row)));
    }

    /** Applies a function to the first argument's ticks and to the second argument, if there is one. */
    private static Kernel onTicks(Operands call, DataType result, LongBinaryOperator function) {
        return batch -> {
            long[] ticks = batch.longs(0);
            long[] others = call.size() > 1 ? batch.longs(1) : ticks;
            long[] out = new long[batch.size()];
            for (int row = 0; row < out.length; row++) {
                try {
                    out[row] = batch.isValid(row) ? function.applyAsLong(ticks[row], others[row]) : 0;
                } catch (ArithmeticException | DateTimeException e) {
                    throw failure(call, batch, row, "the result is out of the range of " + result, e);
                }
            }
            return Vectors.integral(result, out, out.length, batch.validity());
        };
    }

    private static Node onValues(Operands call, DataType result, BiFunction<Batch, Integer, Object> function) {
        return call.fallible(
                result,
                batch -> batch.values(result, row -> {
                    try {
                        return function.apply(batch, row);
                    } catch (ArithmeticException | DateTimeException e) {
                        // The JDK's message repeats the row's text.
                        throw failure(
                                call, batch, row, String.valueOf(e.getMessage()).replaceAll("\\p{Cc}", " "), e);
                    }
                }));
    }

    private static ValueException failure(Operands call, Batch batch, int row, String reason, Exception cause) {
        return new ValueException(
                "for " + ValueText.brief(batch.column(0).value(call.type(0), row)) + ", " + reason, cause);
    }
}
