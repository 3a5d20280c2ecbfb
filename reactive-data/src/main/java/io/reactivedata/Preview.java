package io.reactivedata;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays out rows as a table for a terminal or a log. */
final class Preview {
    private static final int MAX_CELL_LENGTH = 40;
    private static final String CUT = "...";

    private Preview() {}

    static String of(Schema schema, List<Block> blocks) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(cells(schema, schema.names()::get));
        lines.add(cells(schema, column -> schema.type(column).toString()));
        for (Block block : blocks) {
            for (int row = 0; row < block.rowCount(); row++) {
                lines.add(cells(schema, block.row(row)::getText));
            }
        }
        int[] widths = new int[schema.size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> length(line.get(column)))
                        .max()
                        .orElse(0));
        lines.add(2, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return lines.stream().map(line -> aligned(line, widths, schema)).collect(Collectors.joining("\n"));
    }

    private static List<String> cells(Schema schema, IntFunction<String> text) {
        return IntStream.range(0, schema.size())
                .mapToObj(text)
                .map(Preview::printable)
                .toList();
    }

    /** Spells out the characters that could move the cursor or reorder the line, and cuts long text. */
    private static String printable(String text) {
        String spelt = text.codePoints()
                .limit(MAX_CELL_LENGTH + 1)
                .mapToObj(Preview::spell)
                .collect(Collectors.joining());
        return length(spelt) <= MAX_CELL_LENGTH
                ? spelt
                : spelt.substring(0, spelt.offsetByCodePoints(0, MAX_CELL_LENGTH - CUT.length())) + CUT;
    }

    private static String spell(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                character == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", character);
            default -> Character.toString(character);
        };
    }

    private static String aligned(List<String> line, int[] widths, Schema schema) {
        StringJoiner joined = new StringJoiner(" | ");
        for (int column = 0; column < widths.length; column++) {
            String cell = line.get(column);
            String padding = " ".repeat(widths[column] - length(cell));
            joined.add(schema.type(column).isNumeric() ? padding + cell : cell + padding);
        }
        return joined.toString().stripTrailing();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
