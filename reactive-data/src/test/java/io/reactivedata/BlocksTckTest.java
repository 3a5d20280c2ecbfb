package io.reactivedata;

import io.reactivedata.block.Block;
import io.reactivedata.testing.Waits;
import org.reactivestreams.Publisher;
import org.reactivestreams.tck.PublisherVerification;
import org.reactivestreams.tck.TestEnvironment;

public class BlocksTckTest extends PublisherVerification<Block> {
    private static final Engine A_ROW_PER_BLOCK = Engine.builder().blockRows(1).build();

    public BlocksTckTest() {
        super(new TestEnvironment(Waits.PATIENCE.toMillis(), 50, 10));
    }

    @Override
    public Publisher<Block> createPublisher(long elements) {
        return Dataset.range(elements).on(A_ROW_PER_BLOCK).blocks();
    }

    @Override
    public Publisher<Block> createFailedPublisher() {
        return Dataset.range(1).select("missing").blocks();
    }
}
