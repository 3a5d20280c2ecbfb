package io.reactivedata.internal.checkpoint;

import java.nio.file.Path;
import java.time.Duration;

/** Where a job records its progress, and the most time, rows and bytes between two records. */
public record CheckpointSettings(Path folder, Duration interval, long rows, long bytes) {}
