package io.reactivedata.csv;

import io.reactivedata.block.DataType;
import io.reactivedata.csv.HeadRecord.Cell;
import io.reactivedata.csv.HeadRecord.Look;
import io.reactivedata.csv.RecordScanner.Fault;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextPosition;
import io.reactivedata.text.internal.value.TypeEvidence;
import io.reactivedata.text.internal.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the first records of a file in one dialect, for guesses to be made from. */
final class HeadReader {
    private static final int ENOUGH_BYTES = 256 << 10;
    private static final int FEWEST_RECORDS = 3;

    private final TextBuffer text;
    private final RecordScanner scanner;
    private final Field field;
    private final TypeEvidence evidence;
    private final NullWords nullWords;
    private final int maxColumns;
    private final int quote;
    private int[] separators = new int[32];

    HeadReader(TextBuffer text, Dialect dialect, ValueFormat format, NullWords nullWords, int maxColumns) {
        this.text = text;
        this.nullWords = nullWords;
        this.maxColumns = maxColumns;
        quote = dialect.quote();
        scanner = new RecordScanner(text, dialect);
        field = new Field(dialect);
        evidence = new TypeEvidence(format);
    }

    /** Returns up to so many records, leaving out blank lines. */
    List<HeadRecord> read(int count) throws IOException {
        List<HeadRecord> records = new ArrayList<>();
        boolean afterBlank = false;
        while (scanner.mayHaveMore() && records.size() < count && !hasEnough(records)) {
            TextPosition start = position();
            if (!scanner.scan(separators, 0, separators.length - 1)) {
                scanner.fill();
            } else if (scanner.isBlank()) {
                afterBlank = true;
            } else if (scanner.fields() > maxColumns) {
                throw text.error(
                        start.line() - text.lineNumber(0),
                        "it has " + scanner.fields() + " fields, more than the limit of " + maxColumns
                                + ". Raise maxColumns to read it");
            } else if (scanner.fields() >= separators.length) {
                separators = new int[scanner.fields() + 1];
                scanner.rewind();
            } else {
                List<Cell> cells = scanner.fault() == Fault.NONE ? cells() : List.of();
                records.add(new HeadRecord(start, position(), cells, afterBlank, isSpaced()));
                afterBlank = false;
            }
        }
        return records;
    }

    private boolean hasEnough(List<HeadRecord> records) {
        return records.size() >= FEWEST_RECORDS
                && text.offset() - records.get(0).start().offset() > ENOUGH_BYTES;
    }

    private TextPosition position() throws IOException {
        return new TextPosition(text.offset(), text.lineNumber(text.linesRead()));
    }

    private List<Cell> cells() {
        List<Cell> cells = new ArrayList<>(scanner.fields());
        for (int i = 0; i < scanner.fields(); i++) {
            field.load(text.data(), separators[i] + 1, separators[i + 1]);
            cells.add(new Cell(field.text(), look()));
        }
        return cells;
    }

    private Look look() {
        field.trim();
        if (field.isEmpty() || nullWords.match(field)) {
            return Look.NULL;
        }
        evidence.clear();
        evidence.add(field.data(), field.from(), field.to());
        DataType type = evidence.type();
        return switch (type.kind()) {
            case STRING -> Look.TEXT;
            case BOOLEAN -> Look.BOOLEAN;
            default -> type.isNumeric() ? Look.NUMBER : Look.TIME;
        };
    }

    private boolean isSpaced() {
        int spaced = 0;
        for (int i = 1; i < scanner.fields(); i++) {
            int start = separators[i] + 1;
            if (start < separators[i + 1] && text.data()[start] != quote) {
                if (text.data()[start] != ' ') {
                    return false;
                }
                spaced++;
            }
        }
        return spaced > 0;
    }
}
