package io.reactivedata.examples.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a user sees of one run. */
record Outcome(int exit, String out, String err) {
    static Outcome ofIngest(Path... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Ingest.run(
                Stream.of(args).map(Path::toString).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
