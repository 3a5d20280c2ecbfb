package io.reactivedata.csv;

import io.reactivedata.csv.HeadRecord.Cell;
import io.reactivedata.csv.HeadRecord.Look;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The first records of a file in one dialect: where its table starts, and how well the dialect explains them. */
final class Head {
    /** Orders the better explanation last. Numbers and dates seldom fall out whole under a wrong delimiter. */
    static final Comparator<Head> BY_MERIT = Comparator.comparing(Head::isTable)
            .thenComparing(Head::startsAtTop)
            .thenComparingLong(head -> head.isTable() ? head.typedCharacters() : 0)
            .thenComparingInt(head -> head.isTable() ? -(head.titles + head.misfits()) : 0)
            .thenComparing(head -> head.first().width() > 1 && !head.first().spaced())
            .thenComparingInt(head -> -head.titles)
            .thenComparingInt(head -> head.first().width());

    private static final int MOST_TITLES = 100;

    private final Dialect dialect;
    private final List<HeadRecord> records;
    private final int titles;

    /** Takes at least one record. */
    Head(Dialect dialect, List<HeadRecord> records, boolean mayHaveTitles) {
        this.dialect = dialect;
        this.records = records;
        titles = mayHaveTitles ? countTitles() : 0;
    }

    Dialect dialect() {
        return dialect;
    }

    /** Returns the table's first record, which may be a header. */
    HeadRecord first() {
        return records.get(titles);
    }

    boolean hasHeader() {
        return guessAt(titles).isHeader();
    }

    boolean namesTypedColumn() {
        return guessAt(titles).namesTypedColumn();
    }

    /** Tells whether a longer look is unlikely to change anything. */
    boolean isPlain() {
        return titles == 0 && first().width() > 1 && misfits() == 0 && first().filled() == first().width();
    }

    /** Tells whether a space follows every delimiter. A row of one filled field has no say. */
    boolean isSpaced() {
        return first().spaced() && below(titles).stream().allMatch(row -> row.spaced() || row.filled() <= 1);
    }

    long malformed() {
        return records.stream().filter(HeadRecord::isMalformed).count();
    }

    private boolean startsAtTop() {
        return isTable()
                && titles == 0
                && (records.size() == 1 || records.get(1).fitsUnder(first().width()));
    }

    boolean isTable() {
        return first().width() > 1 && 2 * misfits() <= below(titles).size();
    }

    private int misfits() {
        return below(titles).size() - rowsUnder(titles).size();
    }

    private long typedCharacters() {
        return rowsUnder(titles).stream()
                .flatMap(row -> row.cells().stream())
                .filter(Cell::isTyped)
                .mapToLong(cell -> cell.text().length())
                .sum();
    }

    private List<HeadRecord> below(int index) {
        return records.subList(index + 1, records.size());
    }

    private List<HeadRecord> rowsUnder(int index) {
        return below(index).stream()
                .filter(row -> row.fitsUnder(records.get(index).width()))
                .toList();
    }

    private HeaderGuess guessAt(int index) {
        return new HeaderGuess(records.get(index), rowsUnder(index));
    }

    /** Skipping a row of data would lose it, so without good reason there are no titles, and a misfit is an error. */
    private int countTitles() {
        int mostFilled = records.stream().mapToInt(HeadRecord::filled).max().orElse(0);
        for (int fewestFilled : new int[] {mostFilled / 2 + 1, mostFilled, 1}) {
            int start = firstOpening(fewestFilled);
            if (start == 0 || (start > 0 && areTitles(start))) {
                return start;
            }
        }
        return IntStream.range(0, records.size())
                .filter(index -> !records.get(index).isEmpty())
                .findFirst()
                .orElse(0);
    }

    private int firstOpening(int fewestFilled) {
        for (int index = 0; index < Math.min(records.size(), MOST_TITLES); index++) {
            if (records.get(index).filled() >= fewestFilled && opensTable(index)) {
                return index;
            }
        }
        return -1;
    }

    /** Asks the later half of the records below, since the earlier ones may be more titles. */
    private boolean opensTable(int index) {
        HeadRecord opening = records.get(index);
        List<HeadRecord> below = below(index);
        if (opening.width() < 2 || below.isEmpty()) {
            return opening.width() > 1 && (index == 0 || opening.afterBlank());
        }
        List<HeadRecord> later = below.subList(below.size() / 2, below.size());
        if (2 * later.stream().filter(row -> row.fitsUnder(opening.width())).count() >= later.size()) {
            return true;
        }
        // A table may also end in short rows, such as notes, whereas titles end in a wider table.
        return below.get(0).fitsUnder(opening.width())
                && later.stream().allMatch(row -> row.width() <= opening.width())
                && (2 * rowsUnder(index).size() >= below.size()
                        || guessAt(index).namesTypedColumn());
    }

    private boolean areTitles(int count) {
        HeadRecord opening = records.get(count);
        List<HeadRecord> above =
                records.subList(0, count).stream().filter(row -> !row.isEmpty()).toList();
        HeaderGuess guess = guessAt(count);
        boolean setApart = opening.afterBlank() || records.get(count - 1).isEmpty();
        boolean allUnsplit = above.stream().allMatch(row -> row.width() <= 1);
        if (!guess.isHeader()) {
            return above.isEmpty() || (setApart && allUnsplit);
        }
        if (setApart || guess.namesTypedColumn()) {
            return above.stream().allMatch(row -> isTitle(row, opening, setApart));
        }
        // Over nothing but text there is little to go by. A list of names, some with a comma, is one column.
        return allUnsplit
                ? !opening.spaced()
                : opening.filled() == opening.width() && above.stream().allMatch(Head::isPhrase);
    }

    private static boolean isPhrase(HeadRecord row) {
        return row.filled() == 1 && row.cells().get(0).text().strip().contains(" ");
    }

    private static boolean isTitle(HeadRecord row, HeadRecord header, boolean setApart) {
        if (row.width() <= 1) {
            return true;
        }
        Look start = row.cells().get(0).look();
        boolean prose = row.spaced() && !header.spaced();
        boolean startsWell = start == Look.TEXT || (start == Look.NULL ? setApart : row.filled() == 1);
        return prose || (startsWell && row.filled() < header.filled());
    }
}
