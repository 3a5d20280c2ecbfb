package io.reactivedata.parquet.internal.read;

import io.reactivedata.error.internal.Plural;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * The consecutive pages of a chunk that hold some rows, according to its offset index.
 *
 * @param dictionary the bytes before the chunk's first data page, if any
 * @param pages the bytes of the pages
 * @param firstRows the first row of each of the pages, and then the row after the last
 */
record PageRun(Span dictionary, Span pages, List<Long> firstRows) {
    /** Indexes lie together, and within this many bytes are fetched in one read. */
    private static final int SINGLE_READ_BYTES = 4 << 20;

    /** Returns a run for each chunk, or null for one without an index that makes sense. */
    static List<@Nullable PageRun> find(
            List<Chunk> chunks, long groupRows, Span wanted, FileWindow file, ReadOptions options) throws IOException {
        List<@Nullable PageRun> runs = new ArrayList<>();
        try {
            fetchIndexes(chunks, file);
            for (Chunk chunk : chunks) {
                Span index = chunk.offsetIndex();
                List<PageLocation> pages = index == null
                        ? List.of()
                        : PageRanges.parse(new OffsetIndex(), index, file, options)
                                .getPage_locations();
                runs.add(describes(pages, chunk, groupRows) ? holding(wanted, pages, chunk, groupRows) : null);
            }
        } catch (FormatException unreadable) {
            // The pages can be read without it.
            runs.addAll(Collections.nCopies(chunks.size() - runs.size(), null));
        }
        return runs;
    }

    private static void fetchIndexes(List<Chunk> chunks, FileWindow file) throws IOException {
        LongSummaryStatistics ends = chunks.stream()
                .map(Chunk::offsetIndex)
                .filter(Objects::nonNull)
                .flatMapToLong(index -> LongStream.of(index.start(), index.end()))
                .summaryStatistics();
        if (ends.getCount() > 0 && ends.getMax() - ends.getMin() <= SINGLE_READ_BYTES) {
            file.read(ends.getMin(), (int) (ends.getMax() - ends.getMin()));
        }
    }

    private static boolean describes(List<PageLocation> pages, Chunk chunk, long groupRows) {
        long end = chunk.pages().start();
        long row = -1;
        for (PageLocation page : pages) {
            if (page.getOffset() < end
                    || page.getOffset() > chunk.pages().end() - page.getCompressed_page_size()
                    || page.getCompressed_page_size() <= 0
                    || page.getFirst_row_index() <= row) {
                return false;
            }
            end = page.getOffset() + page.getCompressed_page_size();
            row = page.getFirst_row_index();
        }
        return !pages.isEmpty() && pages.get(0).getFirst_row_index() == 0 && row < groupRows;
    }

    private static PageRun holding(Span wanted, List<PageLocation> pages, Chunk chunk, long groupRows) {
        int first = pageOf(wanted.start(), pages);
        // Only the next page can tell whether a list has ended. A chunk with lists has more values than rows.
        int last = pageOf(chunk.values() > groupRows ? wanted.end() : wanted.end() - 1, pages);
        return new PageRun(
                Span.between(chunk.pages().start(), pages.get(0).getOffset()),
                Span.between(
                        pages.get(first).getOffset(),
                        pages.get(last).getOffset() + pages.get(last).getCompressed_page_size()),
                IntStream.rangeClosed(first, last + 1)
                        .mapToObj(page -> page < pages.size() ? pages.get(page).getFirst_row_index() : groupRows)
                        .toList());
    }

    private static int pageOf(long row, List<PageLocation> pages) {
        return (int) pages.stream()
                        .filter(page -> page.getFirst_row_index() <= row)
                        .count()
                - 1;
    }

    long firstRow() {
        return firstRows.get(0);
    }

    /** Fails unless one of the pages has as many rows as the index says. Columns would else be paired with the wrong rows. */
    void requireRows(int page, long found) {
        long expected = page + 1 < firstRows.size() ? firstRows.get(page + 1) - firstRows.get(page) : 0;
        if (found != expected) {
            throw FormatException.damaged(
                    "its page index gives " + Plural.of(expected, "row") + " to a page that holds " + found);
        }
    }

    /** Fails unless the bytes of the run have held all its pages. */
    void requirePages(int found) {
        if (found != firstRows.size() - 1) {
            throw FormatException.damaged(
                    "its page index gives " + (firstRows.size() - 1) + " pages to bytes that hold " + found);
        }
    }
}
