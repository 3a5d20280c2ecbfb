package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.LineageException;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.plan.ElementType;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Elements in memory. The tasks turn them into columns, on all workers. */
public record ListSource<T>(ElementType<T> type, List<T> elements) implements Source, Table {
    private static final int TASK_ROWS = 1 << 13;

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public Schema schema() {
        return type.writing().schema();
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        List<ReadTask> tasks = new ArrayList<>();
        for (int first = 0; first < elements.size(); first += TASK_ROWS) {
            List<T> part = elements.subList(first, Math.min(elements.size(), first + TASK_ROWS));
            tasks.add(new Part<>(type.writing(), new ArrayList<>(part), first));
        }
        return Mono.just(tasks);
    }

    @Override
    public Description describe() {
        throw new LineageException("Cannot store rows that are in memory: write them to files, and read those");
    }

    @Override
    public String toString() {
        return "list of " + elements.size() + " " + type;
    }

    private record Part<T>(Binding<T> binding, List<T> elements, int first) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(
                    elements.size(), (long) elements.size() * binding.schema().size() * Long.BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            int step = context.blockRows();
            return Flux.range(0, (elements.size() - 1) / step + 1).map(index -> {
                int from = index * step;
                List<T> rows = elements.subList(from, from + Math.min(step, elements.size() - from));
                return Elements.store(binding, rows, (long) first + from, context);
            });
        }
    }
}
