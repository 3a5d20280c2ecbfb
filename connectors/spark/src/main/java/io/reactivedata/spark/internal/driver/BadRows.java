package io.reactivedata.spark.internal.driver;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.write.RejectLog;
import io.reactivedata.internal.write.Round;
import io.reactivedata.spark.internal.task.Channel;
import io.reactivedata.spark.internal.task.Packets;
import io.reactivedata.spark.internal.task.SentRejects;

/** The driver's end of the way by which one step sets rows aside. */
record BadRows(Rejects rejects, RejectLog.Inlet inlet) {
    /** Up to this limit the rows come to the driver, which then keeps exactly as many as are allowed. */
    private static final long FEW = 10_000;

    SentRejects sendTo(Session session, int partitions) {
        String sink = rejects.sink().toString();
        Round round = rejects.limit() <= FEW ? null : inlet.round().orElse(null);
        if (round == null) {
            return new SentRejects(
                    sink, rejects.limit(), null, 0, session.channels().open(SentRejects.SetAside.class, this::take));
        }
        int first = round.reserve(partitions);
        Channel<SentRejects.SetAside> channel = session.channels()
                .open(SentRejects.SetAside.class, (bad, partition) -> {
                    round.staged(first + partition, bad.parts());
                    inlet.staged(
                            bad.parts().stream().mapToLong(WriteResult::rows).sum());
                });
        return new SentRejects(sink, rejects.limit(), round.writers(), first, channel);
    }

    private void take(SentRejects.SetAside bad, int partition) {
        Packets packets = new Packets();
        for (byte[] packet : bad.packets()) {
            Block block = packets.decode(packet);
            for (int number = 0; number < block.rowCount(); number++) {
                Row row = block.row(number);
                inlet.accept(new BadRow(
                        row.getString("file"),
                        (Long) row.get("line"),
                        requireNonNull(row.getString("raw")),
                        new DataException(requireNonNull(row.getString("reason")))));
            }
        }
    }
}
