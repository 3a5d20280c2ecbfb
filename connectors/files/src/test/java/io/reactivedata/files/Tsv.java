package io.reactivedata.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The smallest real format: a line of names and types, a line for each row, and a footer that counts the rows. */
final class Tsv {
    private static final Map<String, DataType> TYPES = Stream.of(
                    DataType.INT, DataType.LONG, DataType.DOUBLE, DataType.STRING, DataType.DATE)
            .collect(Collectors.toMap(DataType::toString, type -> type));

    private Tsv() {}

    static Reader source(Object path) {
        return new Reader(FileSourceOptions.of(path.toString()));
    }

    static Reader sources(Path... paths) {
        return new Reader(
                FileSourceOptions.of(Stream.of(paths).map(Path::toString).toList()));
    }

    static Writer sink(Object path) {
        return new Writer(FileSinkOptions.of(path.toString()));
    }

    static final class Reader extends FileSource<Reader> {
        private static final long serialVersionUID = 1;

        Reader(FileSourceOptions options) {
            super(options);
        }

        @Override
        protected Reader withFileOptions(FileSourceOptions changed) {
            return new Reader(changed);
        }

        @Override
        protected Mono<List<InspectedFile>> inspect(List<InputFile> files, OpenRequest request) {
            return forEachFile(
                    files, request, file -> new Contents(file, parse(file).schema()));
        }

        @Override
        public String toString() {
            return "tsv " + fileOptions();
        }
    }

    private record Contents(InputFile file, Schema schema) implements InspectedFile {
        @Override
        public List<ReadTask> tasks(ScanRequest request) {
            return List.of(new Task(file, request.columns()));
        }
    }

    private record Task(InputFile file, Schema columns) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.about(file.size() / 10, file.size());
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            int size = context.blockRows();
            return Mono.fromCallable(() -> parse(file))
                    .map(all -> Block.of(
                            columns,
                            all.rowCount(),
                            columns.names().stream().map(all::column).toList()))
                    .flatMapMany(all -> Flux.range(0, (all.rowCount() + size - 1) / size)
                            .map(i -> all.slice(i * size, Math.min(size, all.rowCount() - i * size))));
        }
    }

    static Block parse(InputFile file) throws IOException {
        List<String> lines;
        try (InputStream in = file.stream(0)) {
            lines = new String(in.readAllBytes(), UTF_8).lines().toList();
        }
        if (lines.size() < 2 || !lines.get(lines.size() - 1).equals("#" + (lines.size() - 2))) {
            throw new IOException("its footer is missing or wrong");
        }
        Schema schema = Schema.of(Stream.of(lines.get(0).split("\t"))
                .map(field -> SchemaField.of(field.split(":", -1)[0], TYPES.get(field.split(":", -1)[1])))
                .toList());
        List<Row> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size() - 1)) {
            String[] texts = line.split("\t", -1);
            rows.add(Row.of(
                    schema,
                    IntStream.range(0, texts.length)
                            .mapToObj(i -> value(texts[i], schema.type(i)))
                            .toArray()));
        }
        return Block.ofRows(schema, rows);
    }

    private static Object value(String text, DataType type) {
        return PartitionText.parse(text.equals("\\N") ? null : text.replace("\\n", "\n"), type)
                .orElseThrow()
                .value(type, 0);
    }

    static final class Writer extends FileSink<Writer> {
        private static final long serialVersionUID = 1;

        Writer(FileSinkOptions options) {
            super(options);
        }

        @Override
        protected Writer withFileOptions(FileSinkOptions changed) {
            return new Writer(changed);
        }

        @Override
        protected String extension() {
            return ".tsv";
        }

        @Override
        protected FileEncoder<?> encoder(Schema schema) {
            return new Encoder(schema);
        }

        @Override
        protected FileSource<?> source(String path) {
            return Tsv.source(path);
        }

        @Override
        protected boolean storesTypes() {
            return true;
        }

        @Override
        public String toString() {
            return "tsv " + fileOptions();
        }
    }

    private record Chunk(String text, int rows) {}

    private record Encoder(Schema schema) implements FileEncoder<Chunk> {
        @Override
        public int chunkRows() {
            return 4096;
        }

        @Override
        public Chunk encode(List<Block> chunk) {
            List<Row> rows = Connectors.rows(chunk);
            return new Chunk(rows.stream().map(this::line).collect(Collectors.joining()), rows.size());
        }

        private String line(Row row) {
            return IntStream.range(0, schema.size())
                    .mapToObj(i -> row.get(i) == null ? "\\N" : row.getText(i).replace("\n", "\\n"))
                    .collect(Collectors.joining("\t", "", "\n"));
        }

        @Override
        public FileAppender<Chunk> start(FileOutput out) throws IOException {
            out.write(schema.fields().stream()
                    .map(field -> field.name() + ":" + field.type())
                    .collect(Collectors.joining("\t", "", "\n"))
                    .getBytes(UTF_8));
            return new FileAppender<>() {
                private long rows;

                @Override
                public void append(Chunk chunk) throws IOException {
                    out.write(chunk.text().getBytes(UTF_8));
                    rows += chunk.rows();
                }

                @Override
                public void finish() throws IOException {
                    out.write(("#" + rows).getBytes(UTF_8));
                }
            };
        }
    }
}
