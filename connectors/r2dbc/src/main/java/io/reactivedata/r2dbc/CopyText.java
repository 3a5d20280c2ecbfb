package io.reactivedata.r2dbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.ValueException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.IntConsumer;
import tools.jackson.core.io.NumberOutput;

/** Spells rows in the text format of PostgreSQL's COPY, which every type of column takes. */
final class CopyText {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int LONGEST_NUMBER = 24;

    private byte[] bytes;
    private int size;

    private CopyText(int capacity) {
        bytes = new byte[capacity];
    }

    static ByteBuffer of(List<Block> blocks) {
        long inMemory = blocks.stream().mapToLong(Block::bytes).sum();
        CopyText text = new CopyText((int) Math.min(inMemory * 3 / 2 + 64, 1 << 26));
        blocks.forEach(text::addRows);
        return ByteBuffer.wrap(text.bytes, 0, text.size);
    }

    private void addRows(Block block) {
        Column[] columns = block.columns().stream().map(Column::flat).toArray(Column[]::new);
        IntConsumer[] writers = new IntConsumer[columns.length];
        Arrays.setAll(writers, i -> writer(columns[i], block.schema().type(i)));
        for (int row = 0; row < block.rowCount(); row++) {
            for (int i = 0; i < columns.length; i++) {
                if (columns[i].isNull(row)) {
                    add('\\');
                    add('N');
                } else {
                    writers[i].accept(row);
                }
                add('\t');
            }
            bytes[size - 1] = '\n';
        }
    }

    private IntConsumer writer(Column column, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> row -> add(((BooleanColumn) column).get(row) ? 't' : 'f');
            case INT -> row -> addNumber(((IntColumn) column).get(row));
            case LONG -> row -> addNumber(((LongColumn) column).get(row));
            case FLOAT -> row -> add(NumberOutput.toString(((FloatColumn) column).get(row), true));
            case DOUBLE -> row -> add(NumberOutput.toString(((DoubleColumn) column).get(row), true));
            case DECIMAL ->
                column instanceof LongColumn unscaled
                        ? row -> addDecimal(unscaled.get(row), type.scale())
                        : row -> add(String.valueOf(column.value(type, row)));
            case STRING -> row -> addEscaped((BytesColumn) column, row);
            case BINARY -> row -> add("\\\\x" + HexFormat.of().formatHex(((BytesColumn) column).get(row)));
            case UUID -> row -> add(HexFormat.of().formatHex(((BytesColumn) column).get(row)));
            case DATE -> row -> addEra(addDate(((IntColumn) column).get(row)));
            case TIME -> row -> addTime(((LongColumn) column).get(row), type.unit());
            case TIMESTAMP -> row -> addTimestamp(((LongColumn) column).get(row), type.unit(), "");
            case INSTANT -> row -> addTimestamp(((LongColumn) column).get(row), type.unit(), "+00");
            case LIST -> row -> addArray((List<?>) requireNonNull(column.value(type, row)));
            case NULL, MAP, STRUCT -> throw new IllegalArgumentException("No column is written as " + type);
        };
    }

    /** With an exponent the digits need no point put among them. */
    private void addDecimal(long unscaled, int scale) {
        addNumber(unscaled);
        add('e');
        addNumber(-scale);
    }

    private void addTimestamp(long ticks, TickUnit unit, String zone) {
        long ticksPerDay = unit.perSecond() * SECONDS_PER_DAY;
        int year = addDate(Math.floorDiv(ticks, ticksPerDay));
        add(' ');
        addTime(Math.floorMod(ticks, ticksPerDay), unit);
        add(zone);
        addEra(year);
    }

    /** Returns the year, in which 0 is 1 BC. */
    private int addDate(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int yearOfEra = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
        if (yearOfEra > 9999) {
            addNumber(yearOfEra);
        } else {
            addDigits(yearOfEra, 4);
        }
        add('-');
        addDigits(date.getMonthValue(), 2);
        add('-');
        addDigits(date.getDayOfMonth(), 2);
        return date.getYear();
    }

    private void addEra(int year) {
        if (year <= 0) {
            add(" BC");
        }
    }

    private void addTime(long ticks, TickUnit unit) {
        int seconds = (int) unit.seconds(ticks);
        addDigits(seconds / 3600, 2);
        add(':');
        addDigits(seconds / 60 % 60, 2);
        add(':');
        addDigits(seconds % 60, 2);
        int micros = unit.nanos(ticks) / 1000;
        if (micros != 0) {
            add('.');
            addDigits(micros, 6);
        }
    }

    private void addArray(List<?> elements) {
        byte[] literal = elements.stream()
                .map(element -> element == null
                        ? "NULL"
                        : '"' + element.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(joining(",", "{", "}"))
                .getBytes(UTF_8);
        addEscaped(literal, 0, literal.length);
    }

    private void addEscaped(BytesColumn column, int row) {
        addEscaped(column.data(), column.start(row), column.end(row));
    }

    private void addEscaped(byte[] text, int from, int to) {
        reserve(2L * (to - from));
        byte[] out = bytes;
        int end = size;
        for (int i = from; i < to; i++) {
            byte next = text[i];
            if (next == '\\' || (next >= 0 && next <= '\r')) {
                out[end++] = '\\';
                next = escaped(next);
            }
            out[end++] = next;
        }
        size = end;
    }

    /** After a backslash, any character without a meaning of its own stands for itself. */
    private static byte escaped(byte character) {
        return switch (character) {
            case 0 -> throw new ValueException("PostgreSQL cannot store the character NUL in text");
            case '\t' -> 't';
            case '\n' -> 'n';
            case '\r' -> 'r';
            default -> character;
        };
    }

    private void addNumber(long number) {
        reserve(LONGEST_NUMBER);
        size = NumberOutput.outputLong(number, bytes, size);
    }

    private void addDigits(int number, int count) {
        reserve(count);
        for (int i = count - 1, rest = number; i >= 0; i--, rest /= 10) {
            bytes[size + i] = (byte) ('0' + rest % 10);
        }
        size += count;
    }

    private void add(String ascii) {
        reserve(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            bytes[size++] = (byte) ascii.charAt(i);
        }
    }

    private void add(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    private void reserve(long more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(size + Math.max(more, size / 2)));
        }
    }
}
