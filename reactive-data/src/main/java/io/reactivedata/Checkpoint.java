package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.checkpoint.CheckpointSettings;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Where and how often a {@link Job#checkpoint job} records how far it has come. It does so at whichever limit it reaches
 * first. Each method returns a copy.
 */
public final class Checkpoint {
    private final CheckpointSettings settings;

    private Checkpoint(Path folder, Duration interval, long rows, long bytes) {
        this.settings = new CheckpointSettings(folder, interval, rows, bytes);
    }

    /** Records in a folder of the job's own, each minute and each gibibyte. Its file system must support locks. */
    public static Checkpoint in(Path folder) {
        return new Checkpoint(requireNonNull(folder, "folder"), Duration.ofMinutes(1), Long.MAX_VALUE, 1L << 30);
    }

    /** Sets the time after which the job records, counted from the first row that it has not recorded. */
    public Checkpoint every(Duration interval) {
        Arguments.positive(interval.toMillis(), "milliseconds between checkpoints");
        return new Checkpoint(settings.folder(), interval, settings.rows(), settings.bytes());
    }

    /** Sets how many rows the job reads between two records. */
    public Checkpoint everyRows(long rows) {
        Arguments.positive(rows, "rows between checkpoints");
        return new Checkpoint(settings.folder(), settings.interval(), rows, settings.bytes());
    }

    /** Sets how much the job reads between two records, by the size of the rows in memory. */
    public Checkpoint everyBytes(long bytes) {
        Arguments.positive(bytes, "bytes between checkpoints");
        return new Checkpoint(settings.folder(), settings.interval(), settings.rows(), bytes);
    }

    CheckpointSettings settings() {
        return settings;
    }

    @Override
    public String toString() {
        return "checkpoint(" + settings.folder() + ")";
    }
}
