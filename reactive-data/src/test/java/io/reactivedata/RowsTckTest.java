package io.reactivedata;

import io.reactivedata.block.Row;
import io.reactivedata.testing.Waits;
import org.reactivestreams.Publisher;
import org.reactivestreams.tck.PublisherVerification;
import org.reactivestreams.tck.TestEnvironment;

public class RowsTckTest extends PublisherVerification<Row> {
    public RowsTckTest() {
        super(new TestEnvironment(Waits.PATIENCE.toMillis(), 50, 10));
    }

    @Override
    public Publisher<Row> createPublisher(long elements) {
        return Dataset.range(elements).rows();
    }

    @Override
    public Publisher<Row> createFailedPublisher() {
        return Dataset.range(1).select("missing").rows();
    }
}
