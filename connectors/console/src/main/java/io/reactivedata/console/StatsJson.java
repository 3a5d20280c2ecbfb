package io.reactivedata.console;

import io.reactivedata.block.WriteResult;
import io.reactivedata.monitor.EngineStats;
import io.reactivedata.monitor.MemoryHolder;
import io.reactivedata.monitor.OperatorStats;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.TaskStats;
import io.reactivedata.monitor.TaskStatus;
import io.reactivedata.monitor.WriteStats;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes statistics as the page's script reads them. Times are in milliseconds, and what is unknown is left out. */
final class StatsJson {
    private StatsJson() {}

    static String overview(EngineStats engine, List<RunStats> runs) {
        JsonObject json = new JsonObject()
                .put("threads", engine.threads())
                .put("activeRuns", engine.activeRuns())
                .put("memoryBudget", engine.memoryBudget())
                .put("usedMemory", engine.usedMemory())
                .put("spillLimit", engine.spillLimit())
                .put("usedSpill", engine.usedSpill());
        json.putAll("holders", engine.holders(), StatsJson::holder);
        json.putAll("runs", runs, StatsJson::run);
        return json.toString();
    }

    static String details(RunStats run, boolean hasLineage) {
        JsonObject json = new JsonObject();
        run(json, run);
        json.put("queued", millis(run.queued()))
                .put("rowsWritten", run.rowsWritten())
                .put("peakMemory", run.peakMemory())
                .put("spilledBytes", run.spilledBytes())
                .put("hasLineage", hasLineage);
        run.failure().ifPresent(message -> json.put("failure", message));
        json.putAll("operators", run.operators(), StatsJson::operator);
        json.putAll("tasks", run.tasks(), StatsJson::task);
        json.putAll("writes", run.writes(), StatsJson::write);
        return json.toString();
    }

    private static void run(JsonObject json, RunStats run) {
        json.put("id", run.id())
                .put("name", run.name())
                .put("status", word(run.status()))
                .put("ended", run.status().hasEnded())
                .put("started", run.started().toEpochMilli())
                .put("elapsed", millis(run.elapsed()))
                .put("rowsRead", run.rowsRead());
        run.progress().ifPresent(share -> json.put("progress", share));
    }

    private static void holder(JsonObject json, MemoryHolder holder) {
        json.put("name", holder.name()).put("bytes", holder.bytes());
        holder.run().ifPresent(id -> json.put("run", id));
    }

    private static void operator(JsonObject json, OperatorStats operator) {
        json.put("id", operator.id())
                .put("name", operator.name())
                .put("description", operator.description())
                .put("site", operator.site())
                .put("stage", operator.stage())
                .put("rows", operator.rows())
                .put("bytes", operator.bytes())
                .put("time", millis(operator.time()))
                .put("heldByDemand", millis(operator.heldByDemand()))
                .put("heldByMemory", millis(operator.heldByMemory()))
                .put("spilledBytes", operator.spilledBytes());
        operator.expectedRows().ifPresent(rows -> json.put("expectedRows", rows));
        json.put("inputs", operator.inputs());
        JsonObject tasks = new JsonObject();
        json.put("tasks", tasks);
        Stream.of(TaskStatus.values()).forEach(status -> tasks.put(word(status), operator.tasks(status)));
    }

    private static void task(JsonObject json, TaskStats task) {
        json.put("operator", task.operator())
                .put("number", task.number())
                .put("status", word(task.status()))
                .put("attempt", task.attempt())
                .put("rows", task.rows())
                .put("bytes", task.bytes())
                .put("estimated", task.estimated())
                .put("elapsed", millis(task.elapsed()))
                .put("site", task.site());
        task.failure().ifPresent(message -> json.put("failure", message));
    }

    private static void write(JsonObject json, WriteStats write) {
        json.put("operator", write.operator())
                .put("outcome", word(write.outcome()))
                .put("parts", write.parts())
                .put("rows", write.rows())
                .put("bytes", write.bytes());
        json.putAll("latestParts", write.latestParts(), StatsJson::part);
    }

    private static void part(JsonObject json, WriteResult part) {
        json.put("location", part.location()).put("rows", part.rows()).put("bytes", part.bytes());
    }

    private static double millis(Duration time) {
        return time.toNanos() / 1e6;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
