package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesBuilder;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongBuilder;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.internal.Quotes;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.value.LenientUtf8;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one piece of a file into blocks. */
final class JsonReader implements BlockReader {
    /** After so many rows in a run that were not plain, only one row in so many is tried as such. */
    private static final int PATIENCE = 32;
    /** A block's values take about half the room of their text. */
    private static final int TEXT_PER_BYTE = 2;

    private final TextBuffer text;
    private final JsonScan scan;
    private final ReadContext context;
    private final Records records;
    private final Ending ending;
    private final Tokens tokens;
    private final Cells cells;
    private final ObjectReader objects;
    private final PlainRows plainRows;
    private final DataType rowType;
    private final int mostRows;

    private int rowsNotPlain;
    /** The block before this one was about as large, so its sizes save the arrays from growing. */
    private int expectedRows;

    private final int[] expectedBytes;

    /** What must hold once a reader has no more rows. */
    interface Ending {
        void check(Records records) throws IOException;
    }

    JsonReader(TextBuffer text, long estimatedRows, JsonScan scan, ReadContext context) {
        this(text, new Records(text, scan.layout()), Records::requireClosed, estimatedRows, scan, context);
    }

    JsonReader(
            TextBuffer text, Records records, Ending ending, long estimatedRows, JsonScan scan, ReadContext context) {
        this.text = text;
        this.records = records;
        this.ending = ending;
        this.scan = scan;
        this.context = context;
        tokens = new Tokens(Tokens.factory(scan.maxDepth()));
        cells = new Cells(scan.text().maxRowBytes());
        List<ObjectReader.Member> members = scan.columns().stream()
                .map(column -> column.member(scan.wanted(), scan.text(), cells))
                .toList();
        objects = new ObjectReader(members, scan.ignoresNewKeys() ? this::keyLeftToFolders : JsonReader::newColumn);
        plainRows = new PlainRows(members, scan.layout());
        rowType = DataType.struct(scan.wanted());
        mostRows = (int)
                Math.max(1, Math.min(context.blockRows(), context.blockBytes() / Long.BYTES / Cells.width(rowType)));
        expectedRows = (int) Math.max(1, Math.min(mostRows, estimatedRows));
        expectedBytes = new int[scan.wanted().size()];
    }

    static BadJson newColumn(String key) {
        return new BadJson(new Flaw(
                key,
                "the row has the key " + Quotes.of(key) + ", which no sample had",
                "Set a columnType for it",
                true));
    }

    /** A key of the given schema is new only if its column was left to the folders, whose value must not replace the row's. */
    private @Nullable BadJson keyLeftToFolders(String key) {
        Schema given = scan.text().schema();
        return given == null || !given.contains(key)
                ? null
                : new BadJson(new Flaw(
                        key,
                        "the row has the key " + Quotes.of(key) + ", which in the sample only folders had",
                        "Set a columnType for it"));
    }

    @Override
    public @Nullable Block next() throws IOException {
        if (!records.next()) {
            ending.check(records);
            return null;
        }
        StructBuilder rows = startBlock();
        LongBuilder lines = (LongBuilder) ColumnBuilder.of(DataType.LONG, 0);
        long textEnd = text.offset() + TEXT_PER_BYTE * context.blockBytes();
        do {
            long breaks = text.linesRead();
            if ((appendPlain(rows) || appendParsed(rows)) && scan.origins()) {
                lines.append(text.lineNumber(breaks));
            }
        } while (hasRoom(rows, textEnd) && records.next());
        if (rows.size() == 0) {
            return next();
        }
        Block block = finishBlock(rows);
        return scan.origins() ? block.withOrigins(RowOrigins.of(text.name(), lines.build())) : block;
    }

    private boolean hasRoom(StructBuilder rows, long textEnd) {
        return rows.size() == 0
                || (rows.size() < mostRows
                        && text.offset() < textEnd
                        && cells.count() * Long.BYTES < context.blockBytes());
    }

    private StructBuilder startBlock() {
        StructBuilder rows = (StructBuilder) ColumnBuilder.of(rowType, expectedRows);
        for (int i = 0; i < expectedBytes.length; i++) {
            if (rows.field(i) instanceof BytesBuilder bytes) {
                bytes.reserveBytes(expectedBytes[i]);
            }
        }
        cells.startBlock();
        plainRows.startBlock(rows);
        return rows;
    }

    private Block finishBlock(StructBuilder rows) {
        expectedRows = Math.min(mostRows, rows.size() + rows.size() / 8);
        for (int i = 0; i < expectedBytes.length; i++) {
            if (rows.field(i) instanceof BytesBuilder bytes) {
                expectedBytes[i] = (int) Math.min(context.blockBytes(), bytes.byteCount() + bytes.byteCount() / 16L);
            }
        }
        return Block.of(scan.wanted(), rows.size(), rows.build().fields());
    }

    private boolean appendPlain(StructBuilder rows) {
        if (rowsNotPlain < PATIENCE || rowsNotPlain % PATIENCE == 0) {
            int end = plainRows.append(text.data(), text.position(), text.limit());
            if (end != PlainRows.NOT_PLAIN) {
                rows.endStruct();
                records.passTo(end, 0);
                rowsNotPlain = 0;
                return true;
            }
            rows.truncate(rows.size());
        }
        rowsNotPlain++;
        return false;
    }

    private boolean appendParsed(StructBuilder rows) throws IOException {
        int before = rows.size();
        try {
            cells.startRow();
            tokens.read(text, records, () -> objects.read(tokens, rows));
        } catch (BadJson e) {
            rows.truncate(before);
            reject(e);
        }
        records.pass();
        return rows.size() > before;
    }

    private void reject(BadJson fault) throws IOException {
        long breaks = text.linesRead();
        Flaw flaw = fault.flaw();
        ReadException error = text.error(
                breaks + fault.linesIn(),
                new Flaw(flaw.column(), flaw.problem() + whereItStarts(fault), remedyFor(flaw), flaw.missedBySample()));
        if (scan.layout() == JsonLayout.MULTILINE && tokens.wasMalformed()) {
            // Nothing tells where the next row starts, so to go on could make rows of this one's parts.
            throw error;
        }
        context.reject(new BadRow(
                text.name(),
                text.lineNumber(breaks),
                LenientUtf8.decode(text.data(), text.position(), records.end()),
                error));
    }

    private String whereItStarts(BadJson fault) throws IOException {
        return fault.linesIn() == 0
                ? ""
                : " (in the row that starts on line " + text.lineNumber(text.linesRead()) + ")";
    }

    private String remedyFor(Flaw flaw) throws IOException {
        return scan.layout() == JsonLayout.LINES && records.frame() == Records.Frame.UNCLOSED
                ? "If rows span lines, set layout(JsonLayout.MULTILINE)"
                : flaw.remedy();
    }

    @Override
    public void close() throws IOException {
        tokens.close();
        text.close();
    }
}
