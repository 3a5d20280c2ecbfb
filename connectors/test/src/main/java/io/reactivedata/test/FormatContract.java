package io.reactivedata.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.error.BadInputException;
import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.RowFault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** What every {@link DataFormat} must do. Extend it in a JUnit test. */
public abstract class FormatContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int MANY = 150_000;

    /** The rows of these tests. */
    public record Item(long id, String label) {}

    /** Rows that are written as items, but need not be read as such. */
    public record LooseItem(@Nullable Long id, String label) {}

    private final Engine engine = Engine.builder().threads(1).build();

    protected abstract DataFormat format();

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @Test
    void rowsComeBackInOrderHoweverTheBytesAreCut() {
        byte[] document = bytesOf(items(MANY).on(Engine.defaultEngine()));

        assertIterableEquals(
                items(MANY).rows().collectList().block(PATIENCE),
                read(pieces(document, 1013)).rows().collectList().block(PATIENCE));
    }

    @Test
    void anEmptyDatasetIsADocumentWithoutRows() {
        assertEquals(0, count(read(pieces(bytesOf(items(0)), 1))));
    }

    @Test
    void aFailureBeforeTheFirstRowsComesBeforeAnyByte() {
        Flux<ByteBuffer> bytes =
                Dataset.from(Item.class, Flux.error(new IOException("gone"))).encode(format());

        assertThrows(ReadException.class, () -> bytes.blockFirst(PATIENCE));
    }

    @Test
    void nothingIsReadAheadWithoutBound() {
        AtomicLong made = new AtomicLong();
        Dataset<Item> endless =
                Dataset.range(1_000_000_000).on(engine).map(Item.class, row -> item(made.getAndIncrement()));

        endless.encode(format()).take(2).blockLast(PATIENCE);

        assertTrue(made.get() < 2_000_000, made + " rows were made for two buffers");
    }

    @Test
    void bytesThatEndInAnErrorAreNeverReadAsWhole() {
        IOException broken = new IOException("reset");
        for (int rows : List.of(3, MANY)) {
            Flux<ByteBuffer> bytes = pieces(bytesOf(items(rows)), 8192).concatWith(Mono.error(broken));

            assertSame(
                    broken,
                    assertThrows(ReadException.class, () -> count(read(bytes))).getCause());
        }
    }

    @Test
    void theSchemaLeavesTheBytesToOneRun() {
        Dataset<Row> rows = Dataset.decode(format(), pieces(bytesOf(items(3)), 7));

        assertEquals(List.of("id", "label"), rows.schema().map(Schema::names).block(PATIENCE));
        assertEquals(3, count(rows));
        assertTrue(assertThrowsExactly(DataException.class, () -> count(rows))
                .toString()
                .contains("only once"));
    }

    @Test
    void aStalledSenderHoldsNoWorkerAndIsCancelledWithItsRun() {
        Sinks.Empty<Void> stalled = Sinks.empty();
        Sinks.Empty<Void> cancelled = Sinks.empty();
        byte[] document = bytesOf(items(MANY));
        Flux<ByteBuffer> bytes = pieces(Arrays.copyOf(document, document.length - 9), 8192)
                .doOnComplete(stalled::tryEmitEmpty)
                .concatWith(Mono.never())
                .doOnCancel(cancelled::tryEmitEmpty);

        Disposable run = read(bytes).count().subscribe();
        stalled.asMono().block(PATIENCE);
        assertEquals(MANY, count(items(MANY).on(engine)));
        run.dispose();
        cancelled.asMono().block(PATIENCE);
    }

    @Test
    void aRowThatDoesNotFitItsRecordIsTheSendersFault() {
        byte[] document =
                bytesOf(Dataset.of(LooseItem.class, List.of(new LooseItem(1L, "a"), new LooseItem(null, "b"))));

        RowFault fault = badInput(document).fault();

        assertEquals("id", fault.column());
        assertTrue(Set.of(2L, 3L).contains(fault.line()), "The second row is not at " + fault);
    }

    @Test
    void aMissingColumnIsTheSendersFault() {
        assertTrue(badInput(bytesOf(items(2).drop("id"))).fault().reason().contains("'id'"));
    }

    @Test
    void bytesOfAnotherKindAreTheSendersFault() {
        String told = badInput("PK\3\4 and the rest of an archive".getBytes(UTF_8))
                .fault()
                .toString();

        assertFalse(
                told.contains(System.getProperty("java.io.tmpdir")) || told.contains(System.getProperty("user.dir")),
                told);
    }

    /** Returns what a dataset is written as. */
    protected final byte[] bytesOf(Dataset<?> rows) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        rows.encode(format())
                .doOnNext(buffer ->
                        all.write(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining()))
                .blockLast(PATIENCE);
        return all.toByteArray();
    }

    /** Returns how reading some bytes as items fails. */
    protected final BadInputException badInput(byte[] document) {
        return assertThrows(BadInputException.class, () -> count(read(pieces(document, 8192))));
    }

    private static long count(Dataset<?> rows) {
        return requireNonNull(rows.count().block(PATIENCE));
    }

    protected static Dataset<Item> items(long count) {
        return Dataset.range(count).map(Item.class, row -> item((Long) requireNonNull(row.get(0))));
    }

    private static Item item(long id) {
        return new Item(id, "item \"" + id + "\",\nof gr\u00fcn");
    }

    private Dataset<Item> read(Flux<ByteBuffer> bytes) {
        return Dataset.decode(Item.class, format(), bytes).on(engine);
    }

    /** Lends one buffer again and again, as a server does. */
    private static Flux<ByteBuffer> pieces(byte[] document, int size) {
        ByteBuffer lent = ByteBuffer.allocate(size);
        return Flux.range(0, (document.length + size - 1) / size)
                .map(i -> lent.clear()
                        .put(document, i * size, Math.min(size, document.length - i * size))
                        .flip());
    }
}
