package io.reactivedata.internal.checkpoint;

import static io.reactivedata.internal.lineage.StoredJson.object;

import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.Options;
import io.reactivedata.internal.lineage.StoredJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The lines of a checkpoint: its origin, and then each record of progress with the parts that are new in it. */
final class CheckpointJson {
    private static final int VERSION = 1;

    private CheckpointJson() {}

    static String write(Origin origin) {
        return StoredJson.print(object(
                "version", VERSION,
                "job", origin.jobId(),
                "plan", origin.plan(),
                "blockRows", origin.blockRows(),
                "inputs", numbered(origin.inputs(), (place, input) -> write(input))));
    }

    private static Object write(Origin.Input input) {
        List<?> versions = input.versions().stream()
                .map(file -> object("name", file.name(), "bytes", file.bytes(), "version", file.version()))
                .toList();
        return object("schema", StoredJson.schema(input.schema()), "cut", input.cut(), "versions", versions);
    }

    static Origin readOrigin(Options json) {
        int version = json.get("version", Integer.class);
        if (version != VERSION) {
            throw new IllegalArgumentException("it has version " + version + ", which needs a newer reactive-data");
        }
        String jobId = json.get("job", String.class);
        if (!jobId.matches("[A-Za-z0-9-]+")) {
            throw new IllegalArgumentException("'" + jobId + "' is not the id of a job");
        }
        return new Origin(
                jobId,
                json.list("plan", String.class),
                json.get("blockRows", Integer.class),
                byNumber(json.map("inputs", Options.class), (place, input) -> readInput(input)));
    }

    private static Origin.Input readInput(Options json) {
        List<InputVersion> versions = json.list("versions", Options.class).stream()
                .map(file -> new InputVersion(
                        file.get("name", String.class),
                        file.get("bytes", Long.class),
                        file.get("version", String.class)))
                .toList();
        return new Origin.Input(versions, json.get("schema", Schema.class), json.get("cut", String.class));
    }

    static String write(Progress progress, Progress before) {
        return StoredJson.print(object(
                "phase", progress.phase().name(),
                "reads", numbered(progress.reads(), (place, position) -> write(position)),
                "sinks", numbered(progress.sinks(), (write, sink) -> write(sink, before.sink(write)))));
    }

    private static Object write(Progress.Position position) {
        return object(
                "task", position.task(),
                "rows", position.rows(),
                "rejects", numbered(position.rejects(), (task, count) -> count));
    }

    private static Object write(Progress.Staged sink, Progress.Staged before) {
        List<?> newParts = sink.parts().stream()
                .skip(before.parts().size())
                .map(part -> object(
                        "location", part.location(),
                        "rows", part.rows(),
                        "bytes", part.bytes(),
                        "details", new TreeMap<>(part.details())))
                .toList();
        return object("declined", sink.declined(), "rejectedRows", sink.rejectedRows(), "newParts", newParts);
    }

    static Progress readProgress(Options json, Progress before) {
        return new Progress(
                json.get("phase", Progress.Phase.class),
                byNumber(json.map("reads", Options.class), (place, position) -> readPosition(position)),
                byNumber(json.map("sinks", Options.class), (write, sink) -> readSink(sink, before.sink(write))));
    }

    private static Progress.Position readPosition(Options json) {
        return new Progress.Position(
                json.get("task", Integer.class),
                json.get("rows", Long.class),
                byNumber(json.map("rejects", Long.class), (task, count) -> count));
    }

    private static Progress.Staged readSink(Options json, Progress.Staged before) {
        boolean declined = json.flag("declined");
        List<WriteResult> parts = new ArrayList<>(declined ? List.of() : before.parts());
        for (Options part : json.list("newParts", Options.class)) {
            parts.add(new WriteResult(
                    part.get("location", String.class),
                    part.get("rows", Long.class),
                    part.get("bytes", Long.class),
                    part.map("details", String.class)));
        }
        return new Progress.Staged(declined, parts, json.get("rejectedRows", Long.class));
    }

    static <V> Map<String, Object> numbered(Map<Integer, V> values, BiFunction<Integer, V, Object> write) {
        Map<String, Object> json = new LinkedHashMap<>();
        new TreeMap<>(values).forEach((number, value) -> json.put(number.toString(), write.apply(number, value)));
        return json;
    }

    static <J, V> Map<Integer, V> byNumber(Map<String, J> json, BiFunction<Integer, J, V> read) {
        Map<Integer, V> values = new HashMap<>();
        json.forEach((key, value) -> values.put(Integer.valueOf(key), read.apply(Integer.valueOf(key), value)));
        return values;
    }
}
