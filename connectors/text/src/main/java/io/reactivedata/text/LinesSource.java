package io.reactivedata.text;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.text.internal.Inspection;
import io.reactivedata.text.internal.Piece;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.RecordSyntax;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextExtent;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.TextPosition;
import java.io.IOException;
import java.util.List;
import reactor.core.publisher.Flux;

/** A source of lines that end with LF, CRLF or CR. See {@link Lines}. */
public final class LinesSource extends TextSource<LinesSource> {
    private static final long serialVersionUID = 1;
    private static final Schema SCHEMA = Schema.of("line", DataType.STRING);

    LinesSource(FileSourceOptions files, TextOptions text) {
        super(files, text);
    }

    @Override
    protected LinesSource withOptions(FileSourceOptions files, TextOptions text) {
        return new LinesSource(files, text);
    }

    @Override
    protected Inspection<?> inspection(OpenRequest request) {
        return new Inspection<InspectedFile>() {
            @Override
            public InspectedFile look(Probe probe) throws IOException {
                return new LinesFile(probe.glance(TextPosition.START, RecordSyntax.LINES, LinesSource::countLines));
            }

            @Override
            public List<InspectedFile> conclude(List<InspectedFile> files) {
                return files;
            }
        };
    }

    private static long countLines(TextBuffer text) throws IOException {
        long lines = 0;
        for (; text.hasRecord(); lines++) {
            text.skipLine();
        }
        return lines;
    }

    @Override
    public Description describe() {
        return textOptions().describe(fileOptions().describe(LinesConnector.NAME));
    }

    @Override
    public String toString() {
        return "Lines(" + fileOptions() + ")";
    }

    private record LinesFile(TextExtent extent) implements InspectedFile {
        @Override
        public Schema schema() {
            return SCHEMA;
        }

        @Override
        public List<ReadTask> tasks(ScanRequest request) {
            return extent.pieces(request.parallelism()).stream()
                    .<ReadTask>map(piece -> new LinesTask(piece, request.columns(), request.origins()))
                    .toList();
        }
    }

    private record LinesTask(Piece piece, Schema columns, boolean origins) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return piece.estimate(1);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return BlockReader.flux(() -> new LinesReader(piece.open(), columns, origins, context));
        }
    }
}
