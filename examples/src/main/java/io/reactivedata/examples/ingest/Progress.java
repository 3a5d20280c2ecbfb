package io.reactivedata.examples.ingest;

import io.reactivedata.block.Block;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar that follows the rows read. It is redrawn in place on a terminal, and printed now and then elsewhere. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;

    @SuppressWarnings("SystemConsoleNull") // JDK 22 to 24 take a pipe for a terminal, which only makes a log untidy.
    private final boolean terminal = System.console() != null;

    private final PrintStream out;
    private final ProgressBar bar;
    private String drawn = "";

    private Progress(long expectedRows, PrintStream out) {
        this.out = out;
        this.bar = ProgressBar.builder()
                .setTaskName("Rows")
                .setInitialMax(expectedRows)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? 100 : 2_000)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
    }

    /** Starts a bar as long as the source's estimate, which is exact for Parquet and comes from a sample for text. */
    static Progress of(Source source, PrintStream out) {
        long expectedRows = source.open(OpenRequest.PLAIN)
                .flatMap(table -> table.scan(ScanRequest.of(table.schema())))
                .flatMapIterable(tasks -> tasks)
                .reduce(0L, (rows, task) -> rows + task.estimate().rows())
                .blockOptional()
                .orElseThrow();
        return new Progress(expectedRows, out);
    }

    /** Counts a block and hands it back. Several workers call this at once. */
    Block count(Block block) {
        bar.stepBy(block.rowCount());
        return block;
    }

    /** Replaces the estimate by the count. */
    void complete() {
        bar.maxHint(bar.getCurrent());
    }

    private synchronized void draw(String line) {
        if (!line.equals(drawn)) {
            out.print(terminal ? "\r" + line : line + "\n");
            out.flush();
            drawn = line;
        }
    }

    @Override
    public void close() {
        bar.close();
        out.print(terminal ? "\n" : "");
    }
}
