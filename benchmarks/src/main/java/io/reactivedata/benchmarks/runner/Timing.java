package io.reactivedata.benchmarks.runner;

import io.reactivedata.benchmarks.jobs.Answer;

/** One run of a job, as a worker reports it. */
record Timing(long nanos, Answer answer) {
    static Timing parse(String line) {
        String[] parts = line.split(" ", -1);
        return new Timing(
                Long.parseLong(parts[0]),
                new Answer(Long.parseLong(parts[1]), Long.parseLong(parts[2]), Double.parseDouble(parts[3])));
    }

    String toLine() {
        return nanos + " " + answer.rows() + " " + answer.checksum() + " " + answer.total();
    }
}
