package io.reactivedata.r2dbc;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.Transaction;
import java.util.List;
import reactor.core.publisher.Mono;

/** Sends rows straight to their table, inside the transaction that publishes them. */
record DirectWrite(Epoch epoch, BatchWriter writer) implements Transaction {
    static Mono<Transaction> begin(Epoch epoch) {
        Session session = epoch.session();
        Dialect dialect = session.dialect();
        return epoch.begin().flatMap(target -> {
            boolean upserts = !target.keys().isEmpty();
            BatchWriter writer = new BatchWriter(
                    epoch,
                    target,
                    0,
                    rows -> upserts
                            ? dialect.upsert(session, target, rows)
                            : dialect.insert(session, target.table(), target, rows));
            return (upserts ? dialect.prepareUpserts(session, target) : Mono.empty())
                    .thenReturn(new DirectWrite(epoch, writer));
        });
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        return writer.closeAfter(epoch.commit());
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return writer.close();
    }
}
