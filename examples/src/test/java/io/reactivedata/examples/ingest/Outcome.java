package io.reactivedata.examples.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.examples.replay.Replay;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a user sees of one run. */
record Outcome(int exit, String out, String err) {
    private interface Program {
        int run(List<String> args, PrintStream out, PrintStream err);
    }

    static Outcome ofIngest(Path... args) {
        return of(Ingest::run, args);
    }

    static Outcome ofReplay(Path... args) {
        return of(Replay::run, args);
    }

    private static Outcome of(Program program, Path... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = program.run(
                Stream.of(args).map(Path::toString).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
