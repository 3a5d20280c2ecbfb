package io.reactivedata.monitor.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Lays out cells in columns. */
public final class TextTable {
    private static final int MAX_CELL_LENGTH = 40;
    private static final String CUT = "...";

    private TextTable() {}

    /** Returns the lines, with a rule under the first {@code headings} of them. */
    public static String of(List<List<String>> cells, int headings, IntPredicate alignsRight) {
        List<List<String>> lines = cells.stream()
                .map(line -> line.stream()
                        .map(cell -> printable(cell, MAX_CELL_LENGTH))
                        .toList())
                .collect(Collectors.toCollection(ArrayList::new));
        int[] widths = new int[lines.get(0).size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> length(line.get(column)))
                        .max()
                        .orElse(0));
        lines.add(headings, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return lines.stream().map(line -> aligned(line, widths, alignsRight)).collect(Collectors.joining("\n"));
    }

    /** Spells out the characters that could move the cursor or reorder the line, and cuts long text. */
    public static String printable(String text, int most) {
        String spelt =
                text.codePoints().limit(most + 1L).mapToObj(TextTable::spell).collect(Collectors.joining());
        return length(spelt) <= most
                ? spelt
                : spelt.substring(0, spelt.offsetByCodePoints(0, most - CUT.length())) + CUT;
    }

    private static String spell(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                character == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", character);
            default -> Character.toString(character);
        };
    }

    private static String aligned(List<String> line, int[] widths, IntPredicate alignsRight) {
        StringJoiner joined = new StringJoiner(" | ");
        for (int column = 0; column < widths.length; column++) {
            String cell = line.get(column);
            String padding = " ".repeat(widths[column] - length(cell));
            joined.add(alignsRight.test(column) ? padding + cell : cell + padding);
        }
        return joined.toString().stripTrailing();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
