package io.reactivedata.monitor;

import io.reactivedata.monitor.internal.TextTable;
import io.reactivedata.monitor.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out the statistics of a run for a terminal or a log. */
final class Summary {
    private static final List<String> HEADINGS =
            List.of("#", "operator", "from", "rows", "bytes", "time", "held: demand", "held: memory", "spill", "tasks");
    private static final int FIRST_FIGURE = 3;
    private static final int MAX_TEXT = 300;

    private Summary() {}

    static String of(RunStats run) {
        List<String> lines = new ArrayList<>(List.of(headline(run)));
        run.failure().ifPresent(message -> lines.add(printable(message)));
        if (!run.operators().isEmpty()) {
            List<List<String>> cells = Stream.concat(
                            Stream.of(HEADINGS), run.operators().stream().map(Summary::cells))
                    .toList();
            lines.add(TextTable.of(cells, 1, column -> column == 0 || column >= FIRST_FIGURE));
        }
        run.writes().forEach(write -> lines.add(line(write)));
        run.tasks().stream().filter(task -> task.failure().isPresent()).forEach(task -> lines.add(line(task)));
        return String.join("\n", lines);
    }

    private static String headline(RunStats run) {
        return "Run " + run.id() + ", " + printable(run.name()) + ": " + word(run.status()) + " after "
                + Units.time(run.elapsed())
                + (run.queued().isZero() ? "" : ", queued for " + Units.time(run.queued()))
                + ", peak memory " + Units.bytes(run.peakMemory());
    }

    private static List<String> cells(OperatorStats operator) {
        long tasks =
                operator.tasks().values().stream().mapToLong(count -> count).sum();
        return List.of(
                Integer.toString(operator.id()),
                operator.description(),
                operator.inputs().stream().map(String::valueOf).collect(Collectors.joining(", ")),
                Units.count(operator.rows()),
                Units.bytes(operator.bytes()),
                Units.time(operator.time()),
                Units.time(operator.heldByDemand()),
                Units.time(operator.heldByMemory()),
                operator.spilledBytes() == 0 ? "" : Units.bytes(operator.spilledBytes()),
                tasks == 0 ? "" : Units.count(operator.tasks(TaskStatus.FINISHED)) + "/" + Units.count(tasks));
    }

    private static String line(WriteStats write) {
        return "Write #" + write.operator() + ": " + word(write.outcome()) + ", " + Units.count(write.rows(), "row")
                + ", " + Units.bytes(write.bytes()) + " in " + Units.count(write.parts(), "part");
    }

    private static String line(TaskStats task) {
        return "Task " + task.number() + " of #" + task.operator() + " (" + printable(task.site()) + "): "
                + word(task.status()) + " in attempt " + task.attempt() + ", after: "
                + printable(task.failure().orElseThrow());
    }

    private static String word(Enum<?> status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    private static String printable(String text) {
        return TextTable.printable(text.replaceAll("\\n\\s*", " "), MAX_TEXT);
    }
}
