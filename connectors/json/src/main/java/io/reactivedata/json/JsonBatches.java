package io.reactivedata.json;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BlockReader;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.text.internal.LineBreaks;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.TextPosition;
import java.io.Serializable;
import reactor.core.publisher.Flux;

/**
 * Reads JSON Lines that arrive in batches, such as the pages of an API, under one schema. As in a file, a value or key that
 * the sample did not allow for is a bad row. See {@link JsonSource#batches}.
 */
public final class JsonBatches implements Serializable {
    private static final long serialVersionUID = 1;

    private final Schema schema;
    private final JsonScan everything;

    JsonBatches(Schema schema, JsonScan everything) {
        this.schema = schema;
        this.everything = everything;
    }

    public Schema schema() {
        return schema;
    }

    /**
     * Reads one batch, as a read task would.
     *
     * @param name what errors call the batch
     * @param origins whether blocks say where each row was read
     */
    public Flux<Block> read(String name, byte[] lines, Schema columns, boolean origins, ReadContext context) {
        JsonScan scan = everything.of(columns, origins);
        return BlockReader.flux(() -> new JsonReader(
                Probe.ofBatch(name, lines, scan.text()).open(TextPosition.START),
                LineBreaks.count(lines, 0, lines.length),
                scan,
                context));
    }
}
