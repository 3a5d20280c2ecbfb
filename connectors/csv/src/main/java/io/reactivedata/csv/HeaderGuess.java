package io.reactivedata.csv;

import io.reactivedata.csv.HeadRecord.Cell;
import io.reactivedata.csv.HeadRecord.Look;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a first row of data. It is a header unless it has typed values like those below it. */
record HeaderGuess(HeadRecord first, List<HeadRecord> rows) {
    private static final Pattern YEAR = Pattern.compile(" *(19|20)\\d\\d *");

    boolean isHeader() {
        if (namesTypedColumn()) {
            return true;
        }
        List<Integer> alike = columns()
                .filter(column -> cell(column).isTyped()
                        && (rows.isEmpty() || lookBelow(column) == cell(column).look()))
                .boxed()
                .toList();
        if (rows.isEmpty() && alike.size() < first.filled()) {
            return true;
        }
        return alike.stream().allMatch(this::isYearOverOtherNumbers) || countsColumns(alike);
    }

    /** Tells whether a cell stands over typed values that it is unlike. */
    boolean namesTypedColumn() {
        return columns().anyMatch(column -> {
            Look below = lookBelow(column);
            Look own = cell(column).look();
            return below != Look.NULL && below != Look.TEXT && own != Look.NULL && own != below;
        });
    }

    private IntStream columns() {
        return IntStream.range(0, first.width());
    }

    private Cell cell(int column) {
        return first.cells().get(column);
    }

    /** Returns what all the values of a column look like: text if they differ, and null if there are none. */
    private Look lookBelow(int column) {
        Look common = Look.NULL;
        for (HeadRecord row : rows) {
            Look look = row.cells().get(column).look();
            if (look != Look.NULL) {
                common = common == Look.NULL || common == look ? look : Look.TEXT;
            }
        }
        return common;
    }

    private boolean isYearOverOtherNumbers(int column) {
        return isYear(cell(column))
                && (rows.isEmpty()
                        || rows.stream()
                                .anyMatch(row -> isOtherNumber(row.cells().get(column))));
    }

    private static boolean isYear(Cell cell) {
        return YEAR.matcher(cell.text()).matches();
    }

    private static boolean isOtherNumber(Cell cell) {
        return cell.isTyped() && !isYear(cell);
    }

    /** Tells whether the cells number the columns, as in "0,1,2" or "month,1,2,3". */
    private boolean countsColumns(List<Integer> alike) {
        int start = alike.get(0);
        int count = first.width() - start;
        return count >= 2 && (countsFrom(start, 0) || (start > 0 && count >= 3 && countsFrom(start, 1)));
    }

    private boolean countsFrom(int start, int number) {
        return IntStream.range(start, first.width())
                .allMatch(column -> cell(column).text().equals(Integer.toString(number + column - start)));
    }
}
