package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Workload;
import java.io.IOException;
import java.nio.file.Path;

/** An engine that stands ready to run jobs. */
interface Lane {
    Entrant entrant();

    /** Returns the folder that holds what the last run wrote. */
    Path output();

    Timing run(Workload job) throws IOException;
}
