package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.key.KeyCodes;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.Piece;
import reactor.core.publisher.Flux;

/** Makes a given number of blocks, or more if one would pass the cap on bytes. */
final class Repartitions {
    private static final int HASH_BITS = 32;

    private Repartitions() {}

    /** Keeps the rows until their number is known, and then cuts them evenly, in their order. */
    static Operator evenly(BatchOps.Repartition op, Exchange exchange) {
        String name = op.toString();
        Positions positions = new Positions(name, exchange);
        return blocks -> exchange.withStash(
                name,
                stash -> exchange.keep(name, blocks, stash).flatMapMany(all -> {
                    long count = Math.max(op.blocks(), all.bytes() / Piece.MAX_BLOCK_BYTES + 1);
                    Flux<Block> rows = positions.unpack(all.flux(), block -> block.withMetadata(BlockMetadata.NONE));
                    return positions.concat(Regroup.evenGroups(
                            rows, all.rows(), Math.max(1, Math.min(count, all.rows())), 2 * Piece.MAX_BLOCK_BYTES));
                }));
    }

    /** Orders the rows by the hash of their key, whose highest bits choose the block. */
    static Operator byKey(BatchOps.RepartitionByKey op, Schema input, Exchange exchange) {
        String name = op.toString();
        Schema keys = input.select(op.keys());
        // A single block gets a bit too, or the first deal would cut it.
        int bits = HASH_BITS + Integer.SIZE - Integer.numberOfLeadingZeros((op.blocks() - 1) | 1);
        return blocks -> new TagOrder(name, exchange, HASH_BITS, Piece.MAX_BLOCK_BYTES)
                .order(
                        new Positions(name, exchange).map(blocks, (block, first) -> tag(block, keys, op.blocks())),
                        bits);
    }

    private static Block tag(Block block, Schema keys, int blocks) {
        long[] tags = KeyCodes.hashes(ColumnKernels.project(block, keys), 0);
        for (int row = 0; row < tags.length; row++) {
            long number = ((tags[row] >>> HASH_BITS) * blocks) >>> HASH_BITS;
            tags[row] = (number << HASH_BITS) | Integer.toUnsignedLong((int) tags[row]);
        }
        return Tags.add(block, tags);
    }
}
