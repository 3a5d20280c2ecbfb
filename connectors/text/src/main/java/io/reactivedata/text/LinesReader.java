package io.reactivedata.text;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongBuilder;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.block.internal.Utf8;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.value.LenientUtf8;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one piece of a file. */
final class LinesReader implements BlockReader {
    private static final int FIRST_CAPACITY = 256;

    private final TextBuffer text;
    private final Schema columns;
    private final boolean origins;
    private final ReadContext context;

    LinesReader(TextBuffer text, Schema columns, boolean origins, ReadContext context) {
        this.text = text;
        this.columns = columns;
        this.origins = origins;
        this.context = context;
    }

    @Override
    public @Nullable Block next() throws IOException {
        BytesBuilder lines = (BytesBuilder) ColumnBuilder.of(DataType.STRING, FIRST_CAPACITY);
        LongBuilder numbers = (LongBuilder) ColumnBuilder.of(DataType.LONG, 0);
        while (lines.size() < context.blockRows() && lines.byteCount() < context.blockBytes() && text.hasRecord()) {
            int end = text.loadLine();
            if (append(end, lines) && origins) {
                numbers.append(text.lineNumber(text.linesRead()));
            }
            text.passLine(end);
        }
        if (lines.size() == 0) {
            return null;
        }
        Block block = Block.of(columns, lines.size(), columns.size() == 0 ? List.of() : List.of(lines.build()));
        return origins ? block.withOrigins(RowOrigins.of(text.name(), numbers.build())) : block;
    }

    private boolean append(int end, BytesBuilder lines) throws IOException {
        byte[] data = text.data();
        int start = text.position();
        if (Utf8.isValid(data, start, end)) {
            lines.append(data, start, end - start);
        } else if (text.allowsWindows1252()) {
            lines.append(LenientUtf8.decode(data, start, end));
        } else {
            context.reject(text.badRow(text.linesRead(), start, end, Flaw.of("it " + TextBuffer.NOT_UTF_8)));
            return false;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
